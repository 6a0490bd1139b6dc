// The classes whose decisions this browser has stored.

import type { JSX } from "preact";
import { storedClasses } from "../class-storage";
import type { Marking } from "../marking";
import { Button } from "./widgets";

export function StoredClasses({ marking }: { marking: Marking }): JSX.Element | null {
  const classes = storedClasses();
  if (classes.length === 0) return null;
  return (
    <section class="stored" aria-label="Stored classes">
      <h3>Classes that you have marked</h3>
      <p class="quiet">Drop a class's download again, and your decisions come back. No work is stored.</p>
      <ul class="rows">
        {classes.map((stored) => (
          <li key={stored.id} class="removable">
            <span class="who">
              <bdi>{stored.title}</bdi>{" "}
              <span class="quiet">
                Students: {stored.class.members.length}. {new Date(stored.changed).toLocaleDateString()}
              </span>
            </span>
            <Button
              icon="close"
              label={`Forget ${stored.title}`}
              isIconOnly
              onClick={() => marking.forgetStored(stored)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

import { useEffect, useState } from "preact/hooks";

/** False until a part has been painted. What can come a frame later then holds up no input. */
export function useIsPainted(): boolean {
  const [isPainted, setIsPainted] = useState(false);
  useEffect(() => setIsPainted(true), []);
  return isPainted;
}

// Where the parts of a board go, in pixels.

export interface Point {
  x: number;
  y: number;
}

/** The room under the base, in pixels, and over a full tower, in disks. */
const MARGINS = { full: { below: 46, above: 2.2 }, small: { below: 26, above: 0 } };
const THINNEST_NUMBERED = 11;

export class Geometry {
  readonly cell: number;
  readonly thickness: number;
  /** The top of the base. */
  readonly floor: number;
  /** The tips of the pegs. */
  readonly top: number;

  constructor(
    readonly width: number,
    height: number,
    private disks: number,
    pegs: number,
    isSmall: boolean,
  ) {
    this.cell = width / pegs;
    const { below, above } = isSmall ? MARGINS.small : MARGINS.full;
    const room = height - below;
    // Above the disks are the pegs' tips and a lifted disk.
    this.thickness = Math.max(
      0.5,
      Math.min((room - 12) / (disks + above), Math.max(34, this.cell / 4.2), 84),
    );
    const tall = Math.min(room, Math.max((disks + 3.2) * this.thickness, this.cell * 1.1));
    this.floor = Math.min(room, tall + (room - tall) * 0.58);
    this.top = this.floor - Math.max((disks + 0.6) * this.thickness, tall - 2 * this.thickness - 12);
  }

  get hasRoomForNumbers(): boolean {
    return this.thickness >= THINNEST_NUMBERED;
  }

  diskWidth(disk: number): number {
    const least = this.disks > 12 ? 0.14 : 0.3;
    const widest = Math.min(this.cell * 0.94, this.thickness * (this.disks + 3) * 1.6 + 60);
    return widest * (least + ((1 - least) * (disk - 0.5)) / (this.disks - 0.5));
  }

  /** The middle of a disk that has this many under it. */
  resting(peg: number, level: number): Point {
    return { x: (peg + 0.5) * this.cell, y: this.floor - (level + 0.5) * this.thickness };
  }

  lifted(peg: number): Point {
    return { x: (peg + 0.5) * this.cell, y: this.top - this.thickness * 0.5 - 8 };
  }
}

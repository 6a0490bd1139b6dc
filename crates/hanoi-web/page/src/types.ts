// The JSON that the engine sends and takes. Counts are strings, since they can pass 2^53.
// `HANOI_UPDATE=1 cargo test -p hanoi-web` writes this file from the Rust types.

export type Against = { "inPlay": Puzzle } | { "named": Puzzle } | { "sheet": Array<Puzzle> };

export type Beat = "start" | "called" | "moved" | "returned" | "nextMove";

export type Best = { puzzle: Puzzle, name: string, best: string, };

export type Checked = { verdict: string, moves: string, headline: string, remarks: string,
/**
 * The name of the file that was judged.
 */
file: string | null, reading: string, puzzle: Puzzle | null, puzzleNumber: number | null, question: Question | null,
/**
 * What the answer calls each peg, if not by its letter.
 */
names: Array<string> | null, listing: ListedText, replay: string | null, };

export type Choices = { wording: Wording,
/**
 * The index of the file that holds the list.
 */
file: number | null,
/**
 * The number of the sheet's puzzle, if the answer does not say.
 */
puzzle: number | null, };

export type Command = { "pass": { secs: number, nanos: number } } | "acknowledge" | { "lift": Peg } | { "drop": Peg } | { "touch": Peg } | "putBack" | "undo" | "redo" | "restart" | { "begin": [Puzzle, Scramble] } | "nextRung" | "hint" | "review" | "backToFirstSlip" | "dismiss" | "watch" | { "explore": Puzzle } | { "learn": Lesson } | { "playback": Playback };

export type Disk = number;

export type Drawing = { svg: string, words: string, };

export type Enrolled = { student: string, id: string | null, isLate: boolean, entry: string,
/**
 * The indexes of their paths.
 */
indexes: Array<number>, };

export type Exercise = { puzzle: Puzzle, drawing: Drawing, solution: Array<string>, };

export type Fewest = { moves: string, proven: boolean, };

export type FollowUp = "moreHint" | "hintMove" | "putBack" | "place" | "startOver" | "nextRung" | "stopWatching";

export type Frame = {
/**
 * What it achieves.
 */
subgoal: string,
/**
 * As code: `hanoi(3, A, C, B)`.
 */
call: string,
/**
 * The name and the value of each argument.
 */
arguments: Array<[string, string]>,
/**
 * The name and the value of each variable that it sets.
 */
variables: Array<[string, string]>,
/**
 * Whether it is only the next move, seen as a call.
 */
isSingleMove: boolean, };

export type Held = {
/**
 * The disk.
 */
disk: Disk,
/**
 * The peg that it still belongs to.
 */
from: Peg, };

export type Lesson = {
/**
 * Where the solution begins. `None` is where the game is or, once that is won, its start.
 */
origin: Origin | null,
/**
 * The moves made at the position shown, those before the origin among them.
 */
step: string,
/**
 * How many calls and returns have been shown since the last move, if those are steps.
 */
calls: number | null, };

export type Line = { number: number, role: Role, spans: Array<Span>, };

export type ListedText = { lines: Array<Line>,
/**
 * How many lines the text has.
 */
total: number, };

export type Merged = { changes: { [key in string]: string | null },
/**
 * The indices of the texts that did not load.
 */
damaged: Array<number>, };

export type Message = {
/**
 * The sentences.
 */
text: string,
/**
 * What kind they are.
 */
tone: Tone,
/**
 * What the player may want next, for the frontend to say how.
 */
followUp: FollowUp | null, };

export type NumberedStep = { number: string, step: Step, };

export type Origin = {
/**
 * The game's puzzle, with this position as its start.
 */
puzzle: Puzzle,
/**
 * The moves that led there.
 */
moves: string, };

export type Peg = string;

export type Playback = "toggle" | "pause" | "forward" | "back" | { "jump": string } | "faster" | "slower" | { "stepThroughCalls": boolean } | "takeOver" | "stop";

export type Position = number[][];

export type PositionMap = { positions: Array<string>,
/**
 * For each position, where its moves lead. A move that can be taken back is given once.
 */
links: Array<Array<number>>, shortest: Array<number>, played: Array<number>, };

export type Progress = { ladder: (Rung & Puzzle)[], bests: Array<Best>, };

export type Puzzle = { disks: number, pegs: number, rules: string, start: string, goal: string };

export type Question = "file" | "puzzle";

export type Review = { summary: string, patterns: Array<string>, slips: Array<string>,
/**
 * How many slips are left out.
 */
more: number, };

export type Role = "skipped" | "read" | "played" | "wasted" | "fault";

export type Row = { verdict: string, isSolved: boolean, isHelped: boolean, moves: string, puzzleNumber: number | null, question: Question | null,
/**
 * The gradebook's first line, and this student's.
 */
csvHeader: string, csv: string, };

export type Rung = {
/**
 * Its place, from 1.
 */
number: number,
/**
 * A few words that name it.
 */
name: string,
/**
 * The fewest moves, which are proven.
 */
fewest: number,
/**
 * How far the player has come with it.
 */
standing: Standing, };

export type Scramble = "off" | "anywhere" | { "moves": string };

export type Screen = { id: string, puzzle: Puzzle, task: string,
/**
 * What the rules add to the task.
 */
restriction: string | null, scramble: Scramble, stacks: Position, letters: string, goal: Position, goalPeg: Peg | null, held: Held | null, targets: Array<Peg>, hinted: Disk | null, message: Message, moves: string, fewest: Fewest | null, time: string, best: string | null, isHelped: boolean, offersCleanTry: boolean, isSolved: boolean, isScrambling: boolean, nextRung: string | null, review: Review | null, watching: Watching | null,
/**
 * The speed of playback, short enough for its place.
 */
speed: string | null,
/**
 * The outer calls that the trace leaves out.
 */
hiddenFrames: number, nearby: Array<NumberedStep>, };

export type Search = { topic: string, ticket: string, request: string, };

export type Settings = { against: Against,
/**
 * The name of the file to mark, for those who have one.
 */
main: string, labels: string, strict: boolean, wording: Wording, };

export type Span = { role: Role, text: string, };

export type Standing = "unsolved" | "solved" | "fewest";

export type Step = {
/**
 * The disk that moves.
 */
disk: Disk,
/**
 * The peg that it leaves.
 */
from: Peg,
/**
 * The peg that it lands on.
 */
to: Peg, };

export type Submission = { student: string, id: string | null, isLate: boolean,
/**
 * Where it is in the download.
 */
entry: string, files: Array<TextFile>,
/**
 * Why there are no files.
 */
trouble: string | null, choices: Choices, };

export type Survey = {
/**
 * As JSON that the page only hands on, since its counts can pass 2^53.
 */
bests: string, unfinished: Array<Unfinished>,
/**
 * The finished games that hold no best.
 */
spent: Array<string>, };

export type TextFile = { name: string, path: string, text: string, };

export type Tone = "plain" | "refusal" | "win";

export type Trace = {
/**
 * The calls under way, outermost first.
 */
frames: Array<Frame>,
/**
 * What has just happened.
 */
beat: Beat,
/**
 * The function, a line at a time.
 */
code: Array<string>,
/**
 * The other functions that it calls, each with what it gives or does.
 */
meanings: Array<[string, string]>,
/**
 * The index of its current line.
 */
line: number | null, };

export type Unfinished = { name: string, puzzle: Puzzle, title: string, holdsBest: boolean, };

export type Watching = {
/**
 * The moves made at its beginning.
 */
first: string,
/**
 * The moves made at its end.
 */
last: string,
/**
 * Whether it goes on by itself.
 */
isPlaying: boolean,
/**
 * How fast.
 */
speed: string,
/**
 * Whether these are someone's moves, and no solution.
 */
isReplay: boolean,
/**
 * Whether calls and returns are steps.
 */
stepsThroughCalls: boolean,
/**
 * The recursion, if the moves come from one.
 */
trace: Trace | null, };

export type Wording = {
/**
 * From peg A on. They count once every peg has one.
 */
names: Array<string>,
/**
 * Empty if there is none.
 */
template: string, };

export type Worksheet = { task: string, goal: Drawing | null, puzzles: Array<Exercise>, };

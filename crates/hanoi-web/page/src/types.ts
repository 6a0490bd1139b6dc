// The JSON that the engine sends and takes. Counts are strings, since they can pass 2^53.
// `HANOI_UPDATE=1 cargo test -p hanoi-web` writes this file from the Rust types.

export type Against = { "inPlay": Puzzle } | { "named": Puzzle } | { "oneEach": Array<Puzzle> } | { "sheet": Array<Puzzle> };

export type Argument = {
/**
 * What the function calls it, such as `source`.
 */
name: string,
/**
 * Such as `B`.
 */
value: string,
/**
 * What the caller wrote for it, such as `spare`.
 */
passedAs: string | null, };

export type Arrival = { student: { name: string }, work: Work, owner: Owner | null, };

export type Asked = {
/**
 * The disks of the call.
 */
disks: Disks,
/**
 * The index of the line that makes it.
 */
line: number,
/**
 * Its source, once the student has given it.
 */
source: Peg | null,
/**
 * The peg that they last gave in error, for the source or else for the target.
 */
mistake: Peg | null, };

export type Beat = "start" | "called" | "moved" | "returned" | "nextMove";

export type Best = { puzzle: Puzzle, name: string, best: string, };

export type Checked = { verdict: string, moves: string, headline: string, remarks: string,
/**
 * The name of the file that was judged.
 */
file: string | null, reading: string,
/**
 * The answer's headings, as they were typed.
 */
headings: Array<string>,
/**
 * Where it answers a whole sheet, each puzzle's number and verdict.
 */
parts: Array<[number, string]>, puzzle: Puzzle | null, puzzleNumber: number | null,
/**
 * Whether peg names or a template might make it readable.
 */
needsWording: boolean,
/**
 * What the answer calls each peg, if not by its letter.
 */
names: Array<string> | null, listing: ListedText, replay: string | null, };

export type Choices = { wording: Wording, labels: string, goal: string,
/**
 * The name of the file that holds the list.
 */
file: string,
/**
 * The number of the sheet's puzzle, whatever the answer says.
 */
puzzle: number | null,
/**
 * Text that is marked in place of the files.
 */
pasted: string,
/**
 * What that text earned. It is stored, and the text is not.
 */
pastedScore: string,
/**
 * The [`basis`](super::settings::Settings::basis) on which it earned that.
 */
pastedBasis: string, score: string, comment: string, };

export type Class = {
/**
 * In natural order. No two have one name.
 */
members: Array<Member>,
/**
 * Work that could be a member's, until the teacher says whose it is.
 */
waiting: Array<Arrival>,
/**
 * Work that was replaced or left out, which its download does not bring back.
 */
setAside: Array<Work>, };

export type Command = { "pass": { secs: number, nanos: number } } | "acknowledge" | { "lift": Peg } | { "drop": Peg } | { "touch": Peg } | "putBack" | "undo" | "redo" | "restart" | { "begin": [Puzzle, Scramble] } | "nextRung" | "hint" | "review" | "backToFirstSlip" | "dismiss" | "watch" | { "explore": Puzzle } | { "learn": Lesson } | { "playback": Playback };

export type Course = { text: string, column: string, points: string, };

export type Delivered = { class: Class, news: string, };

export type Delivery = { arrivals: Array<Arrival>,
/**
 * The name of their folder or zip, if it is a class's download.
 */
title: string | null, };

export type Disk = number;

export type Disks = {
/**
 * The size of the smallest.
 */
smallest: number,
/**
 * The size of the largest. If it is less than the smallest, there are none.
 */
largest: number, };

export type Drawing = { svg: string, words: string, };

export type Enrolled = { student: { name: string, entry: string },
/**
 * The indexes of their paths.
 */
indexes: Array<number>, };

export type Exercise = { puzzle: Puzzle, drawing: Drawing, solution: Array<string>, };

export type Fewest = { moves: string, proven: boolean, };

export type FollowUp = "moreHint" | "hintMove" | "putBack" | "place" | "startOver" | "nextRung" | "stopWatching";

export type Frame = {
/**
 * What it is for, like "clear disks 1-2 off disk 3".
 */
purpose: string,
/**
 * As code: `hanoi(3, A, C, B)`.
 */
call: string,
/**
 * In order.
 */
arguments: Array<Argument>,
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

export type HeldFile = { name: string, numberedName: string | null, path: string, checksum: string,
/**
 * Its place in the bytes that the page holds, unless it was dropped before the page was loaded.
 */
bytes: { start: number, end: number, } | null, };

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
calls: number | null,
/**
 * Whether the student is asked before each recursive call.
 */
asks: boolean, };

export type ListedLine = { number: number, role: Role, spans: Array<Span>, };

export type ListedText = { lines: Array<ListedLine>,
/**
 * How many lines the text has.
 */
total: number, };

export type Marks = { rows: Array<Row>, total: string, maxScore: string,
/**
 * Whether marks are held back until the teacher says that it is the right sheet.
 */
doubtsTheSheet: boolean, remarks: Array<string>,
/**
 * What the files below leave out.
 */
omissions: Array<string>,
/**
 * The names of files that several students have.
 */
commonFiles: Array<string>, csv: string, feedbackZip: Array<number>, upload: Upload | null, };

export type Member = { student: { name: string }, work: Work, choices: Choices,
/**
 * What was decided about work that has since changed, until the teacher keeps or drops it.
 */
outdated: Choices | null, isRemoved: boolean, };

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

export type Owner = { "member": string } | "new";

export type Peg = string;

export type PegRole = {
/**
 * The peg.
 */
peg: Peg,
/**
 * `source`, `target` or `spare`.
 */
name: string,
/**
 * What it was to the caller, if the call has just been made and that was something else.
 */
was: string | null, };

export type Playback = "toggle" | "pause" | "forward" | "over" | "back" | { "jump": string } | "faster" | "slower" | { "stepThroughCalls": boolean } | { "ask": boolean } | { "answer": Peg } | "reveal" | "takeOver" | "stop";

export type Position = number[][];

export type PositionMap = { positions: Array<string>,
/**
 * For each position, where its moves lead. A move that can be taken back is given once.
 */
links: Array<Array<number>>, shortest: Array<number>, played: Array<number>, };

export type Progress = { ladder: (Rung & Puzzle)[], bests: Array<Best>, };

export type Puzzle = { disks: number, pegs: number, rules: string, start: string, goal: string };

export type Review = { summary: string, patterns: Array<string>, slips: Array<string>,
/**
 * How many slips are left out.
 */
more: number, };

export type Role = "skipped" | "read" | "played" | "wasted" | "fault";

export type Row = { student: string, verdict: string,
/**
 * A few words, such as "late, puzzle 4, 7 moves".
 */
remarks: string, score: string | null, judgesScore: string | null,
/**
 * It changes if the same text could now earn another score.
 */
basis: string, toSettle: string | null, };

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
main: string, labels: string, strict: boolean, mustBeOptimal: boolean, wording: Wording, };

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

export type Survey = {
/**
 * As JSON that the page only hands on, since its counts can pass 2^53.
 */
bests: string, unfinished: Array<Unfinished>,
/**
 * The finished games that hold no best.
 */
spent: Array<string>, };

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
 * The index of its current line. When it has just called itself, that is the calling line.
 */
line: number | null,
/**
 * The disks of the innermost call, which ignores the rest.
 */
disks: Disks | null,
/**
 * Its pegs.
 */
roles: Array<PegRole>, };

export type Unfinished = { name: string, puzzle: Puzzle, title: string, holdsBest: boolean, };

export type Upload = {
/**
 * The file to upload, unless `remarks` says why there is none.
 */
csv: string | null, remarks: Array<string>,
/**
 * The headings of the columns that could take the marks.
 */
columns: Array<string>,
/**
 * Students of the course who have no row.
 */
absent: Array<{ name: string }>, };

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
trace: Trace | null,
/**
 * Whether a whole call has just been stepped over.
 */
hasLeapt: boolean,
/**
 * Whether the student is asked before each call, or `None` if this function has no questions.
 */
asks: boolean | null,
/**
 * The question that waits for them.
 */
asked: Asked | null, };

export type Wording = {
/**
 * From peg A on. They count once every peg has one.
 */
names: Array<string>, template: string, };

export type Work = {
/**
 * Where it was in what the teacher dropped.
 */
entry: string, files: Array<HeldFile>,
/**
 * Why its files could not be read.
 */
trouble: string | null, };

export type Worksheet = { task: string, goal: Drawing | null, puzzles: Array<Exercise>, };

// Made from src/server/protocol.rs by `RUSHLIGHT_WRITE_TYPES=1 cargo test the_pages_types`.

export type Request = { "type": "hello", token: string | null, isOwn: boolean, } | { "type": "size", page: [number, number], screen: [number, number], } | { "type": "press", view: number, button: number, text: string, } | { "type": "point", x: number, y: number, } | { "type": "interrupt" };

export type Frame = {
/**
 * The number that a press has to quote. It changes with anything else, and after each press.
 */
view: number, title: string,
/**
 * The seat's token, for coming back to it.
 */
token: string | null, hero: HeroBar | null, status: Status | null, ground: Ground | null,
/**
 * The brightness of each of the ground's squares, from `a` to `z`.
 */
light: string, tokens: Array<Token>,
/**
 * The zones and drawings.
 */
shapes: Array<Shape>,
/**
 * What this page's own aim adds to the board.
 */
marks: Array<Shape>, secondTap: SecondTap | null, order: Array<Slot>, roll: Roll | null, log: Array<LogLine>,
/**
 * What needs an answer or a look now, under the board.
 */
dock: Array<Block>,
/**
 * The actions that are useful now.
 */
quick: Array<Button>,
/**
 * The button that moves the game on. With none, the page may offer to interrupt.
 */
main: Button | null, canInterrupt: boolean, tabs: Array<Panel>,
/**
 * A panel that covers the rest.
 */
dialog: Panel | null, table: TableScreen | null, };

export type SecondTap = { from: [number, number], to: [number, number], press: number, };

export type HeroBar = { name: string, face: string, hp: [number, number],
/**
 * What is left of the turn, each with whether there is any.
 */
left: Array<[string, boolean]>, };

export type Status = { text: string,
/**
 * Whether the game is waiting for this player.
 */
isYours: boolean, };

export type Ground = {
/**
 * The revealed squares, as x and y in turn.
 */
squares: Array<number>, stamps: Array<Stamp>,
/**
 * The tiles from the bottom up, as x, y and the index of a stamp in turn.
 */
tiles: Array<number>,
/**
 * The revealed pieces of the level's own picture, each with its address, its corner and its side.
 */
pieces: Array<[string, [number, number], number]>, edges: Array<Shape>, };

export type Stamp = { picture: string, tint: [number, number, number], alpha: number, isTurned: boolean, };

export type Token = { name: string, face: string, side: Ink,
/**
 * The middle of the token, in squares.
 */
at: [number, number], span: number,
/**
 * The share of its hit points that it has left, as far as the party knows.
 */
health: number, isDead: boolean, isCurrent: boolean, number: number | null,
/**
 * Its height and conditions, in a few words.
 */
note: string, };

export type Ink = "cream" | "faded" | "brass" | "good" | "bad" | "sky" | "flame" | "dark" | "wood" | { "rgb": [number, number, number] };

export type Shape = { "type": "squares", squares: Array<[number, number]>, ink: Ink, fill: number, } | { "type": "line", points: Array<[number, number]>, ink: Ink, width: number, dashed: boolean, } | { "type": "ring", at: [number, number], radius: number, ink: Ink, } | { "type": "label", at: [number, number], text: string, ink: Ink, };

export type Slot = { name: string, face: string, side: Ink, isCurrent: boolean, hasActed: boolean, };

export type Roll = { title: string, total: number, result: string, ink: Ink, };

export type LogLine = { text: string, working: string, ink: Ink, };

export type Button = {
/**
 * The number to send.
 */
press: number, label: string,
/**
 * A word for its corner.
 */
note: string, picture: string | null,
/**
 * Why it cannot be pressed.
 */
refusal: string | null, isLit: boolean,
/**
 * The name of the field whose text goes with a press.
 */
field: string | null,
/**
 * Whether a press leads back to the board.
 */
showsBoard: boolean, };

export type Panel = { title: string, blocks: Array<Block>, };

export type Block = { "type": "heading", text: string, } | { "type": "text", text: string, ink: Ink, } | { "type": "entry", name: string, aside: string, text: string, picture: string | null, buttons: Array<Button>, } | { "type": "figures", figures: Array<[string, string, string, string]>, } | { "type": "buttons", buttons: Array<Button>, } | { "type": "field", name: string, longest: number, } | { "type": "dice", sides: Array<number>, } | { "type": "picture", address: string, } | { "type": "code", rows: Array<string>, };

export type TableScreen = {
/**
 * The point of the board at the top left, in squares.
 */
corner: [number, number],
/**
 * The side of a square, in the page's pixels.
 */
square: number,
/**
 * The quarter turns, clockwise, of whatever is written.
 */
turns: number, isBlack: boolean,
/**
 * The length of an inch on the ruler that is showing, in the page's pixels.
 */
inch: number | null, };

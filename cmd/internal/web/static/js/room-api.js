// The server's JSON for rooms.

/** @import { Line, Ply } from "./api.js" */

/**
 * @typedef {object} SeatFacts
 * @property {string} name
 * @property {boolean} taken
 * @property {boolean} rematch whether it offers one
 * @property {boolean} [draw] whether it offers one
 * @property {boolean} [declined] whether its offer was turned down
 * @property {string} [receipt] names its last request that was carried out
 * @property {string} [engine] the outside engine that plays from it
 */

/**
 * @typedef {object} RoomFacts
 * @property {string} id
 * @property {"engine" | "online" | "watch"} kind
 * @property {number} version
 * @property {number} round
 * @property {SeatFacts[]} seats
 * @property {number} whiteSeat
 * @property {number} [yourSeat] in a reply to the holder of a seat
 * @property {string} [practice]
 * @property {string} [opening] its name, and where the game left theory
 * @property {string} [clock] minutes and an increment in seconds, as in "5+3"
 * @property {number[]} [clocks] White's and Black's milliseconds
 * @property {number} [moveTime] milliseconds allowed for a move
 * @property {number} [timeLeft] the mover's milliseconds, while they run
 * @property {boolean} [paused]
 * @property {string} [trouble] why the game cannot go on for now
 * @property {string} [fault] what an engine did wrong lately
 * @property {boolean} [halted] whether the server has stopped asking that engine
 */

/** @typedef {Line & RoomFacts} Room */

/**
 * A room in a list. One that has expired has only names and results, with White in seat 0.
 * @typedef {Pick<Room, "id" | "kind" | "clock" | "seats" | "whiteSeat" | "ending"> & SummaryFacts} Summary
 * @typedef {{title: string, last: Ply, changed: string, results: string[], expired?: boolean}} SummaryFacts
 */

/**
 * @typedef {object} Ticket
 * @property {string} id
 * @property {number} seat
 * @property {string} token
 * @property {boolean} [unlisted] whether it was taken off the list of games in progress
 * @property {import("./api.js").Color} [side] the colour last played from the seat
 */

export {};

// A game as a run of positions, any of which can be had at once.

/** @import { FrameData, Look, Marker, Position, ReelData, Shape, Track } from "./wire.js" */

const KEYFRAME = 32;

/** Where the game stands, and the score. @param {Position} position */
export function headingOf({ heading, score }) {
  const points = score.map((pair) => pair.join(" ")).join(", ");
  return [heading, points && `Score: ${points}`].filter(Boolean).join(". ");
}

export class Film {
  /** @type {any[]} */
  #pool;
  /** @type {(FrameData & Required<Pick<FrameData, "events" | "set" | "gone">>)[]} */
  frames;
  /** Before the first frame. @type {Position} */
  #start = { pieces: new Map(), heading: "", score: [], markers: [], panels: [], tracks: [] };
  /** @type {Map<number, any>} */
  #unpacked = new Map();
  /** @type {Position[]} */
  #keyframes = [];

  /** @param {ReelData} reel @param {Film} [last] the one that it may be the sequel to */
  constructor({ sides, pool, frames, sequel }, last) {
    this.#pool = pool;
    if (sequel && last) {
      this.#pool = last.#pool.concat(pool);
      this.#unpacked = last.#unpacked;
      this.#start = last.at(last.frames.length - 1);
    }
    this.frames = frames.map(({ events = [], set = [], gone = [], ...rest }) => ({ events, set, gone, ...rest }));
    this.sides = sides.map(([name, look]) => ({ ...this.#look(look), name }));
  }

  /** The position after a frame. @param {number} index @returns {Position} */
  at(index) {
    const key = Math.min(Math.floor(index / KEYFRAME), this.#keyframes.length - 1);
    const start = this.#keyframes[key] ?? this.#start;
    const position = { ...start, pieces: new Map(start.pieces) };
    for (let n = key < 0 ? 0 : key * KEYFRAME + 1; n <= index; n++) {
      const frame = this.frames[n];
      for (const id of frame.gone) position.pieces.delete(id);
      for (const [id, at, number, detail, lie] of frame.set) {
        const look = this.#look(number);
        position.pieces.set(id, { ...look, id, at, name: look.name || id, detail: this.#pool[detail], lie });
      }
      position.heading = frame.heading ?? position.heading;
      position.score = frame.score ?? position.score;
      position.panels = frame.panels?.map((number) => this.#pool[number]) ?? position.panels;
      position.markers = frame.markers?.map((number) => this.#marker(number)) ?? position.markers;
      position.tracks = frame.tracks?.map((number) => this.#track(number)) ?? position.tracks;
      if (n % KEYFRAME === 0) this.#keyframes[n / KEYFRAME] = { ...position, pieces: new Map(position.pieces) };
    }
    return position;
  }

  /**
   * The position once `count` events of a frame have happened. A piece follows its moves. It takes its losses, or
   * arrives, with the last event that names it.
   * @param {number} index
   * @param {number} count
   */
  during(index, count) {
    const { events } = this.frames[index];
    const end = this.at(index);
    if (count >= events.length || index === 0) return end;
    const position = this.at(index - 1);
    const unfinished = new Set(events.slice(count).map((event) => event.piece));
    for (const { piece: id = "", path } of events.slice(0, count)) {
      const [now, final] = [position.pieces.get(id), end.pieces.get(id)];
      if (final && !unfinished.has(id) && !(path && now?.at && !final.lie)) position.pieces.set(id, final);
      else if (now && path) position.pieces.set(id, { ...now, at: path[path.length - 1] });
    }
    return position;
  }

  /** @type {<T>(number: number, unpack: (packed: any) => T) => T} */
  #once(number, unpack) {
    if (!this.#unpacked.has(number)) this.#unpacked.set(number, unpack(this.#pool[number]));
    return this.#unpacked.get(number);
  }

  /** @param {number[]} numbers @returns {Shape[]} */
  #art(numbers) {
    return numbers.map((number) => this.#pool[number]);
  }

  /** @param {number} number @returns {Look} */
  #look(number) {
    return this.#once(number, ([side, shapes, words, name, spent, miniature, printed]) => {
      const print = printed && [...printed.slice(0, 3), this.#art(printed[3])];
      const art = this.#art(shapes);
      return { side, art, key: JSON.stringify(art), words, name, spent, miniature, print };
    });
  }

  /** @param {number} number @returns {Marker} */
  #marker(number) {
    return this.#once(number, ([at, text, side, over, under]) => {
      return { at, text, side, art: this.#art(over), under: this.#art(under) };
    });
  }

  /** @param {number} number @returns {Track} */
  #track(number) {
    return this.#once(number, (track) => ({ ...track, art: this.#art(track.art) }));
  }
}

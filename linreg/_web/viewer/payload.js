// The data that linreg.frames writes, and how to read a frame from it.

/**
 * @typedef {object} Style
 * @property {"path" | "dots" | "text" | "label" | "handle"} kind
 * @property {string} gid
 * @property {string} css
 * @property {boolean} [inside] Whether it is part of the scene, and so in the window.
 * @property {number[]} [strokes] The points in each stroke, if the pen is lifted.
 * @property {number} [head] How far along an arrowhead points.
 * @property {number} [edge] The width of the line that a tint becomes, seen edge on.
 * @property {string} [outline] The path of one dot.
 * @property {number} [step] The step of a build-up that first shows it.
 * @property {number[]} [controls] The controls that a handle moves.
 */
/**
 * @typedef {object} Packed
 * @property {number} resolution
 * @property {string[]} strings
 * @property {{style: Style, numbers: number[][], strings: number[][]}[]} tracks
 * @property {number[][]} trackLists
 * @property {number[]} frames
 */
/** @typedef {{elev: number, azim: number}} Angles In degrees. */
/**
 * @typedef {object} Camera
 * @property {number} elev
 * @property {number} azim
 * @property {number[]} pivot
 * @property {number} stretch
 * @property {number[][]} hull
 * @property {{gap: number, css: string}} leader
 * @property {Record<string, Angles & {labels: Record<number, number[]>}>} views
 */
/**
 * @typedef {object} Geometry
 * @property {number[]} size
 * @property {number[]} window Left, top, right and bottom.
 * @property {number[]} arrowhead
 * @property {number[][]} [limits] A flat window's corners, in data coordinates.
 * @property {Camera} [camera]
 */
/** @typedef {Packed & Geometry} PanelData */
/**
 * @typedef {object} Payload
 * @property {string[][]} controls The HTML of each control's values.
 * @property {number[]} start
 * @property {PanelData[]} panels
 * @property {Packed} readouts
 */
/** @typedef {{track: number, style: Style, numbers: number[], strings: string[]}} Mark */
/**
 * Lists a frame's marks, or those of one kind.
 * @typedef {(frame: number, kind?: Style["kind"]) => Mark[]} Marks
 */

/**
 * Add up the stored changes.
 * @param {Packed} packed
 * @returns {Marks}
 */
export function unpack({ resolution, strings, tracks, trackLists, frames }) {
  const counts = tracks.map(() => 0);
  const rows = frames.map((list) =>
    trackLists[list].map((track) => counts[track]++)
  );
  const totals = tracks.map((track) =>
    [track.numbers, track.strings].map((columns) => columns.map(runningTotal))
  );
  const lastChanges = totals.map((both) =>
    both.flat().reduce((last, column) => Math.max(last, column.length - 1), 0)
  );
  /** @type {{row: number, mark: Mark}[]} A mark that has not changed stays one object. */
  const latest = [];
  return (frame, kind) =>
    trackLists[frames[frame]].flatMap((track, place) => {
      const { style } = tracks[track];
      if (kind && kind != style.kind) return [];
      const row = Math.min(rows[frame][place], lastChanges[track]);
      if (latest[track]?.row != row) {
        const [steps, places] = totals[track].map((columns) =>
          columns.map((column) => column[Math.min(row, column.length - 1)] ?? 0)
        );
        const numbers = steps.map((count) => count * resolution);
        const texts = places.map((index) => strings[index]);
        latest[track] = {
          row,
          mark: { track, style, numbers, strings: texts },
        };
      }
      return latest[track].mark;
    });
}

/** @param {number[]} changes */
function runningTotal(changes) {
  let total = 0;
  return changes.map((change) => total += change);
}

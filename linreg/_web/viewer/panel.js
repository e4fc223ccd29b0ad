// Draw one panel of a figure as SVG.

import { apart, fitted } from "./camera.js";
import { leader, placeLabels } from "./labels.js";
import { edge, pair, shape } from "./shapes.js";

/** @import {Angles, Mark, Marks, PanelData} from "./payload.js" */
/** @import {Projection} from "./camera.js" */
/** @typedef {{node: SVGElement, markup?: string, place?: string}} Drawn */

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 */
export function create(tag, attributes = {}) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, `${value}`);
  }
  return node;
}

export class Panel {
  /** @type {Drawn[]} What each track last showed, so that only changes are drawn. */
  #drawn = [];
  #listed = "";
  /** The last step of a build-up that shows. */
  step = Infinity;
  /** @type {{marks: Set<Mark>, angles?: Angles}} */
  #last = { marks: new Set() };
  /** @type {Projection} */
  project = (point) => point;

  /**
   * @param {HTMLElement} viewport
   * @param {PanelData} data
   * @param {Marks} marks
   */
  constructor(viewport, data, marks) {
    this.viewport = viewport;
    this.data = data;
    this.marks = marks;
    /** @type {Angles} */
    this.angles = this.home;
    const [x, y, right, bottom] = data.window;
    const [width, height] = [right - x, bottom - y];
    this.svg = create("svg", {
      class: "viewer",
      viewBox: `0 0 ${pair(data.size)}`,
    });
    // An inner svg cuts off what leaves the window, and needs no id to do so.
    const viewBox = `${x} ${y} ${width} ${height}`;
    this.inside = create("svg", { x, y, width, height, viewBox });
    viewport.querySelector(".viewer")?.remove();
    viewport.prepend(this.svg);
  }

  /** The angles that the still figure is seen from. */
  get home() {
    const { elev = 0, azim = 0 } = this.data.camera ?? {};
    return { elev, azim };
  }

  get isTurned() {
    return apart(this.angles, this.home) > 0;
  }

  /**
   * List where a mark's points are on the panel.
   * @param {Mark} mark
   */
  points({ numbers }) {
    const step = this.data.camera ? 3 : 2;
    const points = [];
    for (let index = 0; index < numbers.length; index += step) {
      points.push(this.project(numbers.slice(index, index + step)));
    }
    return points;
  }

  /**
   * Find where a pointer is on the panel, and how many pixels a point takes.
   * @param {{clientX: number, clientY: number}} pointer
   */
  locate({ clientX, clientY }) {
    const { left, top, width } = this.svg.getBoundingClientRect();
    const scale = width / this.data.size[0];
    return { at: [(clientX - left) / scale, (clientY - top) / scale], scale };
  }

  /** @param {number} frame */
  draw(frame) {
    const { camera, window, arrowhead } = this.data;
    const marks = this.marks(frame);
    if (camera) {
      this.project = fitted(camera, this.angles, window);
      const labels = marks.filter(({ style }) => style.kind == "label");
      placeLabels(labels, camera, this.angles, this.project, window).forEach((
        box,
        i,
      ) =>
        this.#put(
          labels[i],
          leader(box, camera) + labels[i].strings[0],
          box.centre,
        )
      );
    }
    const kept = this.#last.angles == this.angles
      ? this.#last.marks
      : new Set();
    this.#last = { marks: new Set(marks), angles: this.angles };
    for (const mark of marks.filter((mark) => !kept.has(mark))) {
      const { style, numbers, strings } = mark;
      if (style.kind == "text") this.#put(mark, strings[0], numbers);
      else if (style.kind == "dots") this.#putDots(mark);
      else if (style.kind == "path") {
        const points = this.points(mark);
        const rim = style.edge && this.isTurned ? edge(points, style.edge) : "";
        this.#put(mark, shape(style, points, arrowhead) + rim);
      }
    }
    this.#moveHandles(marks.filter(({ style }) => style.kind == "handle"));
    const listed = `${marks.map(({ track }) => track)} ${this.step}`;
    if (this.#listed == listed) return;
    this.#listed = listed;
    const seen = marks.filter(({ style }) => (style.step ?? 0) <= this.step);
    /** @param {boolean} inside */
    const nodes = (inside) =>
      seen.filter(({ style }) => !style.inside != inside)
        .flatMap(({ track }) => this.#drawn[track]?.node ?? []);
    this.inside.replaceChildren(...nodes(true));
    this.svg.replaceChildren(this.inside, ...nodes(false));
  }

  /**
   * @param {Mark} mark
   * @param {string} markup
   * @param {number[]} [origin]
   */
  #put({ track, style }, markup, origin) {
    const drawn = this.#drawn[track] ??= {
      node: create("g", { style: style.css, "data-gid": style.gid }),
    };
    const place = origin && `translate(${pair(origin)})`;
    if (drawn.markup != markup) drawn.node.innerHTML = drawn.markup = markup;
    if (place && drawn.place != place) {
      drawn.node.setAttribute("transform", drawn.place = place);
    }
  }

  /**
   * Dots in separate paths darken where they overlap, but hundreds of paths are slow
   * to paint, so in a crowd a few share each one. They are moved and not made again.
   * @param {Mark} mark
   */
  #putDots(mark) {
    const dots = this.points(mark).map((point) =>
      `M${pair(point)}${mark.style.outline}`
    );
    const share = dots.length > 50 ? 20 : 1;
    this.#put(mark, "<path/>".repeat(Math.ceil(dots.length / share)));
    [...this.#drawn[mark.track].node.children].forEach((path, index) =>
      path.setAttribute(
        "d",
        dots.slice(index * share, (index + 1) * share).join(""),
      )
    );
  }

  /** @param {Mark[]} handles */
  #moveHandles(handles) {
    const spans = this.viewport.getElementsByTagName("span");
    while (spans.length < handles.length) {
      this.viewport.append(document.createElement("span"));
    }
    const { size } = this.data;
    [...spans].forEach((span, index) => {
      const at = handles[index] && this.points(handles[index])[0];
      span.hidden = !at?.every((along, axis) =>
        along >= 0 && along <= size[axis]
      );
      if (span.hidden) return;
      span.className = `handle role-${handles[index].strings[0]}`;
      span.style.translate = at.map((along) => `${100 * along / size[0]}cqw`)
        .join(" ");
    });
  }
}

// Finds the recorded page for each control's stop, and the stops that a gesture asks for.
// A state holds the number of each control's stop, by name.

export function pageNumber(controls, state) {
  return controls.reduce((number, { name, labels }) => number * labels.length + state[name], 0);
}

function cellAt({ columns, cells }, [x0, y0, x1, y1], { x, y }) {
  const nearest = (share, count) => Math.round(Math.min(Math.max(share, 0), 1) * (count - 1));
  return cells[
    nearest((y - y0) / (y1 - y0), cells.length / columns) * columns + nearest((x - x0) / (x1 - x0), columns)
  ];
}

export function tipAt({ tips, scene }, event) {
  const grid = tips[event.region];
  return grid && cellAt(grid, scene.regions[event.region].box, event);
}

function distanceToGrip({ ends }, page, { x, y }) {
  const [x0, y0, x1, y1] = ends.slice(4 * page, 4 * page + 4);
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = Math.min(Math.max(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy) || 0, 0), 1);
  return Math.hypot(x0 + along * dx - x, y0 + along * dy - y);
}

function least(candidates, measure) {
  const sizes = candidates.map(measure);
  return candidates[sizes.indexOf(Math.min(...sizes))];
}

// Of the states that differ only in the grip's controls, the one that puts it nearest to the pointer.
function pulled(controls, state, grip, at) {
  let states = [state];
  for (const { name, labels } of controls.filter(({ name }) => grip.names.includes(name))) {
    states = states.flatMap((each) => labels.map((_, stop) => ({ ...each, [name]: stop })));
  }
  const stopsAway = (other) => grip.names.reduce((sum, name) => sum + Math.abs(other[name] - state[name]), 0);
  return least(states, (other) => distanceToGrip(grip, pageNumber(controls, other), at) + stopsAway(other) / 1000);
}

// Gives a function from a state and a press or a drag to the stops that change.
export function dragFollower({ controls, grips, drags, scene }) {
  // In pixels of the figure: a dot wins over a line that runs near it.
  const DOT_LEAD = 30;
  let grip = null;
  return (state, event) => {
    if (event.type === "press") {
      const page = pageNumber(controls, state);
      const isDot = ({ ends }) => ends[4 * page] === ends[4 * page + 2] && ends[4 * page + 1] === ends[4 * page + 3];
      const here = grips.filter(({ region }) => region === event.region);
      grip = least(here, (each) => distanceToGrip(each, page, event) - DOT_LEAD * isDot(each));
    }
    if (grip) {
      const next = pulled(controls, state, grip, event);
      return Object.fromEntries(grip.names.map((name) => [name, next[name]]));
    }
    const grid = drags[event.region];
    const stops = Object.entries(cellAt(grid, scene.regions[event.region].box, event) ?? {});
    return Object.fromEntries(stops.filter(([name]) => event.type === "press" || !grid.held.includes(name)));
  };
}

// The arrows across move the first of the controls, and those up and down the second.
export function keyMove(controls, state, { key, steps }) {
  const upright = key === "ArrowUp" || key === "ArrowDown";
  const control = (upright && controls[1]) || controls[0];
  if (!control) return {};
  const last = control.labels.length - 1;
  const way = { ArrowLeft: -1, ArrowRight: 1, ArrowDown: -1, ArrowUp: 1, Home: -last, End: last }[key];
  // In a menu, up is the option before.
  const stride = control.kind === "menu" ? (upright ? -1 : 1) : Math.max(1, Math.round(last / 100));
  return { [control.name]: Math.min(Math.max(state[control.name] + way * stride * steps, 0), last) };
}

export function typedStop(labels, text) {
  const number = (words) => Number.parseFloat(words.replace("−", "-"));
  if (labels.includes(text)) return labels.indexOf(text);
  const stops = [...labels.keys()].filter((stop) => !Number.isNaN(number(labels[stop])));
  return least(stops, (stop) => Math.abs(number(labels[stop]) - number(text)));
}

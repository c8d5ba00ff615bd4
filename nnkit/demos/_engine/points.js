// Turns the mouse into edits of the list of points.

const GRAB_PIXELS = 16;
const CLICK_PIXELS = 4; // a press that moves less than this is a click

function editPoints(model, image) {
  const board = () => model.get("board");
  const points = () => model.get("points");
  const save = (edited) => {
    model.set("points", edited);
    model.save_changes();
  };

  // For x and then y: the pixels at which the axis starts and ends, and the values there.
  const axes = () => {
    const box = image.getBoundingClientRect();
    const [left, bottom, right, top] = board().extents;
    const [across, up] = board().limits;
    return [
      { from: box.left + left * box.width, to: box.left + right * box.width, low: across[0], high: across[1] },
      { from: box.bottom - bottom * box.height, to: box.bottom - top * box.height, low: up[0], high: up[1] },
    ];
  };
  const mouse = (event) => [event.clientX, event.clientY];
  const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const toPixels = (point) => axes().map((a, i) => a.from + ((point[i] - a.low) / (a.high - a.low)) * (a.to - a.from));
  const shares = (event) => axes().map((a, i) => (mouse(event)[i] - a.from) / (a.to - a.from));
  const isInside = (event) => shares(event).every((share) => share >= 0 && share <= 1);
  const toData = (event) =>
    axes().map((a, i) => {
      // Short of the edge, where a marker would be cut in half.
      const value = a.low + Math.min(0.97, Math.max(0.03, shares(event)[i])) * (a.high - a.low);
      return Number((Math.round(value / board().grid) * board().grid).toPrecision(12));
    });
  const nearest = (event) => {
    const distances = points().map((point) => distance(toPixels(point), mouse(event)));
    const least = Math.min(...distances);
    return least <= GRAB_PIXELS ? distances.lastIndexOf(least) : -1;
  };
  const replace = (index, point) => save(points().map((old, i) => (i === index ? point : old)));

  let press = null;
  image.style.touchAction = "none";
  image.onpointerdown = (event) => {
    if (event.button !== 0) return;
    event.preventDefault();
    press = { index: nearest(event), at: mouse(event), moved: false };
    image.setPointerCapture(event.pointerId);
  };
  image.onpointermove = (event) => {
    if (press === null) {
      const empty = board().add && isInside(event) ? "crosshair" : "";
      image.style.cursor = nearest(event) < 0 ? empty : board().move ? "grab" : "pointer";
      return;
    }
    press.moved ||= distance(press.at, mouse(event)) > CLICK_PIXELS;
    if (press.moved && press.index >= 0 && board().move) {
      replace(press.index, [...toData(event), points()[press.index][2]]);
    }
  };
  image.onpointerup = (event) => {
    const click = press && !press.moved ? press : null;
    press = null;
    if (click === null) return;
    if (click.index < 0) {
      if (board().add && isInside(event)) save([...points(), [...toData(event), 0]]);
    } else if (event.shiftKey) {
      if (board().add && points().length > 1) save(points().filter((_, i) => i !== click.index));
    } else if (board().relabel) {
      const [x, y, label] = points()[click.index];
      replace(click.index, [x, y, 1 - label]);
    }
  };
  image.onpointercancel = () => (press = null);
  // JupyterLab would take a shift-click for selecting cells.
  image.onmousedown = (event) => event.stopPropagation();
}

// While the hand is on a slider or a menu, the kernel draws the positions near it, so that a move needs no round trip.
// A frame's `positions` holds each control's index, and its `points` the dragged points that it shows.

const REACH = 40; // positions each way

class FramesAhead {
  controls = []; // their models; none if this demo does not draw ahead
  frames = new Map(); // for the control in hand, by its index
  inHand = -1;
  others = "";
  direction = 1;
  waiting = false; // for a frame that was asked for ahead
  behind = false; // the frame for the present position has not come yet, and goes first
  listening = new AbortController();

  constructor(model, el, show) {
    Object.assign(this, { model, show });
    model.on("msg:custom", (frame) => {
      this.waiting = false;
      this.keep(frame);
      if (this.isCurrent(frame) && this.hasOurPoints(frame) && frame.image) show(frame);
      this.askForNext();
    });
    model.on("change:points", () => this.take(-1)); // dragging needs the kernel to itself
    Promise.all(model.get("controls").map((id) => model.widget_manager.get_model(id))).then((controls) => {
      this.controls = controls;
      controls.forEach((control, which) => control.on("change:index", () => this.moved(which), this));
    });
    const noticeHand = ({ target }) => {
      const control = target.closest?.(".widget-slider, .widget-dropdown")?.closest(".nnkit-controls > *");
      if (!control?.closest(".nnkit-demo").contains(el)) return;
      this.take([...control.parentNode.querySelectorAll(":scope > :not(.nnkit-points)")].indexOf(control));
      this.askForNext();
    };
    for (const type of ["pointerover", "focusin"]) {
      document.addEventListener(type, noticeHand, { signal: this.listening.signal });
    }
  }

  positions = () => this.controls.map((control) => control.get("index"));
  isCurrent = (frame) => String(frame.positions) === String(this.positions());
  hasOurPoints = (frame) => String(frame.points) === String(this.model.get("points"));
  apartFromHand = (positions) => String(positions.map((index, which) => (which === this.inHand ? "" : index)));

  take(which) {
    this.inHand = which;
    const others = this.apartFromHand(this.positions());
    if (others !== this.others) this.frames.clear();
    this.others = others;
  }

  moved(which) {
    const control = this.controls[which];
    this.direction = control.get("index") < control.previous("index") ? -1 : 1;
    this.take(which);
    const ready = this.frames.get(control.get("index"));
    if (ready?.image) this.show(ready);
    this.behind = !ready;
    this.askForNext();
  }

  keep(frame) {
    const usable = this.inHand >= 0 && !frame.sharp && this.hasOurPoints(frame);
    if (usable && this.apartFromHand(frame.positions) === this.others) {
      const loaded = Object.assign(new Image(), { src: frame.image }); // kept, so that the browser has it ready
      this.frames.set(frame.positions[this.inHand], { ...frame, loaded });
    }
  }

  // The kernel's answer to a move, which is stale if a later position is on screen already.
  receive(frame) {
    this.keep(frame);
    if (this.isCurrent(frame) || !this.frames.get(this.positions()[this.inHand])?.image) this.show(frame);
    if (this.isCurrent(frame)) this.behind = false;
    this.askForNext();
  }

  askForNext() {
    const control = this.controls[this.inHand];
    if (this.waiting || this.behind || !control) return;
    const [here, count] = [control.get("index"), control.get("_options_labels").length];
    const cost = (index) => Math.abs(index - here) * ((index - here) * this.direction > 0 ? 1 : 3);
    const [next] = Array.from({ length: 2 * REACH + 1 }, (_, i) => here - REACH + i)
      .filter((index) => index >= 0 && index < count && index !== here && !this.frames.has(index))
      .sort((a, b) => cost(a) - cost(b));
    if (next === undefined) return;
    this.waiting = true;
    this.model.send({ positions: this.positions().map((index, which) => (which === this.inHand ? next : index)) });
  }

  stop() {
    this.listening.abort();
    for (const control of this.controls) control.off(null, null, this);
  }
}

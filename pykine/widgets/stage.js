// Drawing on a game's canvas. Lengths are in metres with y up, unless they are called pixels.

const [WIDTH, HEIGHT, GROUND] = [960, 330, 272]; // pixels

class Stage {
  constructor(canvas, colors) {
    const width = Math.round(canvas.clientWidth * devicePixelRatio) || WIDTH;
    const height = Math.round((width * HEIGHT) / WIDTH);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const theme = getComputedStyle(canvas.parentNode);
    Object.assign(this, colors, { ink: theme.color, paper: theme.backgroundColor });
    this.pen = canvas.getContext("2d");
    this.pen.setTransform(width / WIDTH, 0, 0, width / WIDTH, 0, 0);
    this.pen.clearRect(0, 0, WIDTH, HEIGHT);
    this.pen.lineCap = this.pen.lineJoin = "round";
  }

  // Shows `span` metres of track, from x = left.
  look(left, span) {
    Object.assign(this, { left, right: left + span, scale: WIDTH / span });
  }

  pixel(x, y) {
    return [(x - this.left) * this.scale, GROUND - y * this.scale];
  }

  fill(color, opacity, ...pixels) {
    Object.assign(this.pen, { fillStyle: color, globalAlpha: opacity });
    this.pen.fillRect(...pixels);
    this.pen.globalAlpha = 1;
  }

  box(from, to, bottom, top, color, opacity = 1) {
    const size = [(to - from) * this.scale, (top - bottom) * this.scale];
    this.fill(color, opacity, ...this.pixel(from, top), ...size);
  }

  // Paints the track's surface.
  strip(from, to, color, opacity = 1) {
    this.box(from, to, -22 / this.scale, 0, color, opacity);
  }

  line(points, color, pixels, dashes = []) {
    Object.assign(this.pen, { strokeStyle: color, lineWidth: pixels });
    this.pen.setLineDash(dashes);
    this.pen.beginPath();
    for (const point of points) this.pen.lineTo(...this.pixel(...point));
    this.pen.stroke();
  }

  write(text, [px, py], { align = "center", size = 16, color = this.ink } = {}) {
    const font = `${size}px Helvetica, Arial, sans-serif`;
    Object.assign(this.pen, { font, textAlign: align, fillStyle: color });
    this.pen.fillText(text, px, py);
  }

  // Draws the ground, with distance marks that show the speed.
  track() {
    this.strip(this.left, this.right, this.ink, 0.16);
    const gap = Math.ceil((this.right - this.left) / 30);
    for (let x = gap * Math.floor(this.left / gap); x < this.right + gap; x += gap) {
      const [px] = this.pixel(x, 0);
      this.fill(this.ink, 0.6, px - 0.5, GROUND + 22, 1, 7);
      const fits = px > 28 && px < WIDTH - 28;
      if (fits && (x / gap) % 2 === 0) this.write(`${x} m`.replace("-", "−"), [px, GROUND + 47]);
    }
  }

  // Draws a stick figure, 1.8 m tall, with its feet at (x, y). `stride` is from -1 to 1.
  athlete(x, y, color, { stride = 0, lean = 0, leaping = false }) {
    const at = ([ahead, up]) => [x + ahead + lean * up, y + up];
    const limb = (...joints) => this.line(joints.map(at), color, Math.max(0.11 * this.scale, 2));
    const [hip, shoulder] = [[0, leaping ? 0.5 : 0.9], [0.06, leaping ? 1.05 : 1.42]];
    limb(hip, shoulder);
    if (leaping) {
      limb(hip, [0.3, 0.42], [0.25, 0.06]);
      limb(hip, [-0.05, 0.12], [-0.35, 0.2]);
    }
    for (const swing of leaping ? [1, -1] : [stride, -stride]) {
      const bend = 0.12 * Math.abs(swing);
      if (!leaping) limb(hip, [0.26 * swing + bend, 0.5], [0.42 * swing, 0.05 + bend * (swing < 0)]);
      limb(shoulder, [0.06 - 0.26 * swing, shoulder[1] - 0.28], [0.28 - 0.26 * swing, shoulder[1] - 0.3]);
    }
    this.pen.fillStyle = color;
    this.pen.beginPath();
    this.pen.arc(...this.pixel(...at([0.09, shoulder[1] + 0.22])), 0.15 * this.scale, 0, 2 * Math.PI);
    this.pen.fill();
  }

  gauge(row, label, share, color) {
    const top = 40 + 24 * row;
    this.fill(this.ink, 0.16, 8, top, 150, 14);
    this.fill(color, 1, 8, top, 150 * Math.min(Math.max(share, 0), 1), 14);
    this.write(label, [166, top + 13], { align: "left" });
  }

  headings(left, right) {
    this.write(left, [8, 24], { align: "left", size: 20 });
    this.write(right, [WIDTH - 8, 24], { align: "right", size: 20 });
  }

  banner(text) {
    this.fill(this.ink, 0.85, WIDTH / 2 - 90, 92, 180, 42);
    this.write(text, [WIDTH / 2, 120], { size: 21, color: this.paper });
  }
}

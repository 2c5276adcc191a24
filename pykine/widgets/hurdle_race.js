// The hurdle race's scene. x is the runner's centre.

function drawCourse(stage, scene, { hurdles, hurdleHeight, thickness, length }) {
  stage.track();
  if (scene.zone) {
    const [from, to] = scene.zone;
    stage.strip(from, Math.max(to, from + 0.05), stage.green);
    stage.box(from, to, 0, 2, stage.green, scene.inZone ? 0.35 : 0.12);
    stage.write("take off here", stage.pixel((from + to) / 2, 2.15));
  }
  hurdles.forEach((x, index) => {
    if (x < stage.left - thickness || x > stage.right + thickness) return;
    const color = index === scene.hit ? stage.red : stage.ink;
    stage.box(x - thickness / 2, x + thickness / 2, 0, hurdleHeight, color);
    stage.write(`${index + 1}`, [stage.pixel(x, 0)[0], GROUND + 17]);
  });
  stage.line([[length, 0], [length, 2.6]], stage.orange, 4, [8, 8]);
  stage.write("finish", stage.pixel(length, 2.8));
}

export default arcade((stage, scene, setup) => {
  const { x, y, phase } = scene;
  stage.look(x - 4, 20);
  drawCourse(stage, scene, setup);
  const color = scene.hit >= 0 ? stage.red : stage.blue;
  // The box is what the engine tests against a hurdle; the figure is for show.
  stage.box(x - setup.bodyWidth / 2, x + setup.bodyWidth / 2, y, y + 1.8, color, 0.15);
  const stride = phase === "running" ? Math.sin(2.2 * x) : 0.25;
  stage.athlete(x, y, color, { stride, leaping: y > 0.05 });
  const left = Math.max(setup.length - x, 0);
  stage.gauge(0, `${left.toFixed(0)} m to go`, x / setup.length, stage.blue);
});

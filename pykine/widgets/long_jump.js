// The long jump's scene. x is the athlete's toe, measured from the foul line.

function drawPit(stage, scene, { board }) {
  stage.track();
  stage.strip(0.6, stage.right, stage.orange, 0.45);
  stage.strip(-board, 0, stage.ink, 0.85);
  stage.strip(0, 0.1, stage.red);
  stage.line([[0, 0], [0, 2.2]], stage.red, scene.foul ? 4 : 1.5, [5, 7]);
  stage.write(scene.foul ? "Foul!" : "foul line", stage.pixel(0, 2.35));
  for (const x of scene.flags) {
    stage.line([[x, 0], [x, 0.7], [x + 0.3, 0.58], [x, 0.46]], stage.green, 3);
  }
}

function drawAim(stage, { x, angle }) {
  const along = (length, turn = 0) => [
    x + length * Math.cos(angle + turn),
    length * Math.sin(angle + turn),
  ];
  stage.line([[x, 0], along(2)], stage.green, 4);
  stage.line([along(1.75, 0.08), along(2), along(1.75, -0.08)], stage.green, 4);
  stage.write(`${Math.round((angle * 180) / Math.PI)}°`, stage.pixel(...along(2.4)), { size: 20 });
}

export default arcade((stage, scene, setup) => {
  const { x, y, phase, speed } = scene;
  // The camera stops with the pit in view, and backs away only from a jump that would leave it.
  const span = Math.max(18, 1.4 * x, 4.4 * (y + 1.4));
  stage.look(Math.min(x - 4, -4), span);
  drawPit(stage, scene, setup);
  stage.line(scene.trail.filter(([along]) => along <= x + 0.01), stage.ink, 2, [2, 7]);
  if (phase === "board") drawAim(stage, scene);

  const onBoard = phase === "board" || scene.foul;
  const stride = phase === "run_up" && speed > 0 ? Math.sin(2.2 * x) * Math.min(speed / 3, 1) : 0.3;
  const lean = onBoard ? 0.3 * (1 + x / setup.board) : phase === "run_up" ? 0.015 * speed : 0;
  const color = scene.foul ? stage.red : stage.blue;
  stage.athlete(x - 0.12, y, color, { stride, lean, leaping: phase === "flight" });

  stage.gauge(0, `run-up ${speed.toFixed(1)} m/s`, speed / setup.topSpeed, stage.blue);
  if (phase === "run_up") {
    const left = Math.max(-setup.board - x, 0);
    stage.gauge(1, `${left.toFixed(0)} m to the board`, left / setup.runway, stage.orange);
  } else if (phase === "board") {
    const left = Math.max(-x, 0);
    stage.gauge(1, `${(100 * left).toFixed(0)} cm to the line`, left / setup.board, stage.red);
  }
});

//! The editor on a world of your own: three fish, two kinds of leaf, and a folder of trees.
//!
//! `cargo run [FOLDER]`, in `examples/aquarium`

use std::error::Error;

use eframe::egui::{self, Color32, Pos2, Stroke};
use glassmind_core::{
    Id, Point, ValueType,
    debug::{AgentTrace, AgentView, Simulation, Watch},
    link::{Edit, Inspector, Run},
    tree::{Behavior, Host, HostKey, NodeInfo, Param, Params, Registry, Status, Task, Tick},
};
use glassmind_editor::{Editor, Folder, theme};

/// The tank is a square of this side, in metres.
const SIDE: f64 = 10.0;
const FOOD: Point = Point::new(5.0, 1.5);

/// What a fish's leaves change.
#[derive(Clone)]
struct Fish {
    at: Point,
    home: Point,
    hunger: f64,
}

impl Host for Fish {
    type World = ();
    const KEYS: &[HostKey<Self>] = &[
        HostKey::new("self.hunger", ValueType::Number, "Seconds since it ate.", |it: &Self, _| {
            it.hunger.into()
        }),
        HostKey::new("self.home", ValueType::Point, "Where it began.", |it: &Self, _| it.home.into()),
        HostKey::new("tank.food", ValueType::Point, "Where the food is.", |_, _| FOOD.into()),
    ];
}

struct Swim {
    to: Param<Point>,
    speed: Param<f64>,
}

impl Behavior<Fish> for Swim {
    const INFO: NodeInfo = NodeInfo::leaf("swim", "Fish", "Swims to a point, and succeeds there.");
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        let to = params.point("to", "Where to.").required();
        Self { to, speed: params.number("speed", "How fast.").range(0.0, 20.0, "m/s").or(2) }
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Fish>) -> Status {
        let Some((to, speed)) = self.to.get(tick).zip(self.speed.get(tick)) else { return Status::Failure };
        tick.host.at = tick.host.at.move_towards(to, speed / Fish::TICKS_PER_SECOND);
        if tick.host.at == to { Status::Success } else { Status::Running }
    }
}

struct Eat;

impl Behavior<Fish> for Eat {
    const INFO: NodeInfo = NodeInfo::leaf("eat", "Fish", "Ends its hunger, if it is at the food.");
    type Memory = ();

    fn new(_: &mut Params) -> Self {
        Self
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Fish>) -> Status {
        if tick.host.at.distance(FOOD) > 0.5 {
            return tick.fail(|| "the food is out of reach".to_owned());
        }
        tick.host.hunger = 0.0;
        Status::Success
    }
}

fn registry() -> Registry<Fish> {
    Registry::new().add::<Swim>().add::<Eat>().clone()
}

#[derive(Clone)]
struct Tank {
    tick: u64,
    fish: Vec<(Id, Task<Fish>, Fish)>,
}

impl Simulation for Tank {
    type Host = Fish;
    type Command = Edit;
    type Event = ();
    type Observer = ();

    fn tick(&self) -> u64 {
        self.tick
    }

    fn apply(&mut self, edits: &[Edit]) -> Vec<()> {
        for edit in edits {
            edit.apply(
                &registry(),
                &(),
                self.tick,
                self.fish.iter_mut().map(|(id, task, fish)| (&*id, task, fish)),
            );
        }
        Vec::new()
    }

    fn step_watched(&mut self, edits: &[Edit], is_watched: Watch<Fish>) -> (Vec<()>, Vec<AgentTrace>) {
        let reports = self.apply(edits);
        self.tick += 1;
        let mut traces = Vec::new();
        for (agent, (id, task, fish)) in self.fish.iter_mut().enumerate() {
            fish.hunger += 1.0 / Fish::TICKS_PER_SECOND;
            let mut events = is_watched(agent, AgentView { id, task, host: fish, world: &() }).then(Vec::new);
            task.tick_watched(fish, &(), self.tick, events.as_mut());
            traces.extend(events.map(|events| AgentTrace { agent, id: id.clone(), events }));
        }
        (reports, traces)
    }

    fn agent_count(&self) -> usize {
        self.fish.len()
    }

    fn agent_at(&self, index: usize) -> AgentView<'_, Fish> {
        let (id, task, host) = &self.fish[index];
        AgentView { id, task, host, world: &() }
    }
}

/// Draws the tank. A click picks a point for the editor, or else chooses a fish.
fn draw(ui: &mut egui::Ui, run: &Run<Tank>, editor: &mut Editor) {
    let (view, painter) = ui.allocate_painter(ui.available_size(), egui::Sense::click());
    let scale = f64::from(view.rect.size().min_elem()) / SIDE;
    let corner = view.rect.center() - egui::Vec2::splat(view.rect.size().min_elem() / 2.0);
    let on_screen = |at: Point| corner + Pos2::from((at * scale).as_vec2().to_array()).to_vec2();
    painter.rect_filled(view.rect, 6.0, Color32::from_rgb(12, 44, 66));
    painter.circle_filled(on_screen(FOOD), 6.0, Color32::LIGHT_GREEN);
    for (_, _, ghost) in run.ghost().iter().flat_map(|first_run| &first_run.fish) {
        painter.circle_stroke(on_screen(ghost.at), 10.0, Stroke::new(2.0, theme::WHAT_IF));
    }
    for (id, _, fish) in &run.world().fish {
        let ring = if editor.chosen() == Some(id) { Stroke::new(2.0, Color32::WHITE) } else { Stroke::NONE };
        painter.circle(on_screen(fish.at), 11.0, Color32::ORANGE, ring);
    }
    let Some(click) = view.interact_pointer_pos().filter(|_| view.clicked()) else { return };
    let point = Point::new((click - corner).x.into(), (click - corner).y.into()) / scale;
    if !editor.pick_point(point) {
        let clicked = run.world().fish.iter().find(|(_, _, fish)| fish.at.distance(point) < 0.6);
        editor.choose(clicked.map(|(id, ..)| id.clone()));
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args().nth(1).unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/trees").to_owned());
    let mut trees = Folder::new(folder, registry());
    let tree = trees.load("fish")?;
    let fish = [("bubbles", 2.0), ("finn", 5.0), ("wanda", 8.0)].map(|(id, x)| {
        let home = Point::new(x, 7.0);
        (id.into(), Task::new(tree.clone(), x as u64), Fish { at: home, home, hunger: (x - 2.0) / 2.0 })
    });
    let mut run = Run::new(Tank { tick: 0, fish: fish.into() });
    let (mut inspector, mut editor) = (Inspector::default(), Editor::default());

    let viewport = egui::ViewportBuilder::default().with_inner_size([1280.0, 720.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_simple_native("Aquarium", options, move |context, _| {
        run.play(context.input(|input| input.unstable_dt).into(), &mut inspector, |_| Vec::new());
        for request in editor.show(context, &mut trees, inspector.snapshot(&mut run)) {
            inspector.serve(&mut run, request);
        }
        egui::CentralPanel::default().show(context, |ui| draw(ui, &run, &mut editor));
    })?;
    Ok(())
}

//! The subject, as a model in Rust. See misbehave.h.
use gridfuzz::{Case, Model, View};
use std::{env, fs, thread, time::Duration};

fn misbehaves_by(name: &str) -> bool {
    env::var("MISBEHAVIOUR").as_deref() == Ok(name)
}

fn is_first_time() -> bool {
    let once = env::var("ONCE").unwrap();
    fs::OpenOptions::new().write(true).create_new(true).open(once).is_ok()
}

struct Marks(i64);

impl Model for Marks {
    fn setup() {
        if misbehaves_by("slow set-up") {
            thread::sleep(Duration::from_millis(700));
        }
    }

    fn start(case: &Case) -> Self {
        let grid = case.grid("grid");
        let marks = grid.cells.iter().filter(|&&cell| cell == '#' as i32).count() as i64;
        assert!(!(misbehaves_by("frequent crash") && grid.rows & 1 == 0));
        if marks == 0 {
            return Marks(0);
        }
        assert!(!misbehaves_by("crash"), "it has {marks} marks");
        while misbehaves_by("endless loop") {}
        while misbehaves_by("sleep") {
            thread::sleep(Duration::from_secs(1));
        }
        let is_wrong =
            ["wrong answer", "slow set-up", "frequent crash"].into_iter().any(misbehaves_by);
        Marks(marks + (is_wrong || misbehaves_by("rare failure") && is_first_time()) as i64)
    }

    fn show(&self, view: &mut View) {
        view.value("marks", self.0);
    }
}

gridfuzz::model!(Marks);

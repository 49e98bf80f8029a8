//! The worker in a part of each frame.

use std::{cell::RefCell, collections::VecDeque, time::Duration};

use web_time::Instant;

use crate::window::{protocol::Request, worker::Worker};

/// It may take as long as the rest of the last frame did, within these bounds.
const SHORTEST_SLICE: Duration = Duration::from_millis(12);
const LONGEST_SLICE: Duration = Duration::from_millis(100);

pub struct Engine {
    worker: Worker,
    requests: RefCell<VecDeque<Request>>,
    window: egui::Context,
    stopped: Instant,
}

impl Engine {
    pub fn start(worker: Worker, window: egui::Context) -> Engine {
        Engine { worker, requests: RefCell::default(), window, stopped: Instant::now() }
    }

    pub fn send(&self, request: Request) {
        self.requests.borrow_mut().push_back(request);
        self.window.request_repaint();
    }

    fn serve(&mut self) {
        self.requests.take().into_iter().for_each(|request| self.worker.work(Some(request), None));
    }

    pub fn turn_over(&mut self) {
        let deadline = Instant::now() + self.stopped.elapsed().clamp(SHORTEST_SLICE, LONGEST_SLICE);
        self.serve();
        while self.worker.patience().is_zero() && Instant::now() < deadline {
            self.worker.work(None, Some(deadline));
        }
        self.stopped = Instant::now();
        if self.worker.patience() < Duration::MAX {
            self.window.request_repaint_after(self.worker.patience());
        }
    }

    /// A panic here stops the whole page, which then says so.
    pub fn has_crashed(&self) -> bool {
        false
    }

    pub fn finish(&mut self) {
        self.serve();
    }
}

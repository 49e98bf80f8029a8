//! The worker on a thread of its own.

use std::{
    sync::mpsc::{RecvTimeoutError, Sender, channel},
    thread::{self, JoinHandle},
};

use crate::window::{protocol::Request, worker::Worker};

pub struct Engine {
    requests: Option<Sender<Request>>,
    thread: Option<JoinHandle<()>>,
}

impl Engine {
    pub fn start(mut worker: Worker, _: egui::Context) -> Engine {
        let (requests, inbox) = channel();
        let thread = thread::spawn(move || {
            loop {
                match inbox.recv_timeout(worker.patience()) {
                    Err(RecvTimeoutError::Disconnected) => return,
                    request => worker.work(request.ok(), None),
                }
            }
        });
        Engine { requests: Some(requests), thread: Some(thread) }
    }

    pub fn send(&self, request: Request) {
        // If the thread is gone, `has_crashed` says so.
        if let Some(requests) = &self.requests {
            _ = requests.send(request);
        }
    }

    pub fn turn_over(&mut self) {}

    /// Whether the thread has ended unasked, which only a panic makes it do.
    pub fn has_crashed(&self) -> bool {
        self.thread.as_ref().is_some_and(JoinHandle::is_finished)
    }

    pub fn finish(&mut self) {
        self.requests = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}

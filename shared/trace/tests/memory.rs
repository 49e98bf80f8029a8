//! Holds a history's estimate of its memory against the allocator's count, which needs a process to itself.

use ares_model::{Document, Turn};
use ares_sim::Battle;
use ares_trace::{Budget, History, Unhurried};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

#[test]
fn a_history_keeps_within_its_budget() {
    let game = Document::parse("game.xml", include_bytes!("../../../media/game.xml")).unwrap().compile();
    let game = game.into_game().unwrap();
    for (id, megabytes, last) in [("village", 8, 800), ("bridge", 2, 3000)] {
        let budget = Budget::megabytes(megabytes);
        let mut history = History::new(Battle::new(game.scenario(Some(id)).unwrap(), 0), budget);
        for turn in [last, last * 3 / 4] {
            history.go_to(Turn(turn), &mut Unhurried);
            assert!(history.bytes() <= budget.bytes());
        }
        // What the battle itself takes is left when the history is gone.
        let (estimate, with) = (history.bytes(), HEAP.current_usage());
        let battle = history.battle().clone();
        drop(history);
        let kept = with - HEAP.current_usage();
        assert!((estimate / 3..=estimate).contains(&kept), "{id} keeps {kept} bytes, and says {estimate}");
        assert!(estimate > budget.bytes() / 2 && battle.shots_fired() > 0);
    }
}

//! Everything that a button or a key can do. Each action carries its own label, key and hint.

use egui::{Context, Event, Key};

macro_rules! actions {
    ($($variant:ident: $label:literal, $key:ident, $hint:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action { $($variant,)+ }

        impl Action {
            const ALL: &[(Action, &str, Key, &str)] = &[$((Action::$variant, $label, Key::$key, $hint)),+];
        }
    };
}

actions! {
    PlayOrPause: "Play", Space, "Let the battle run, or hold it";
    Step: "Step", Period, "Fight one turn";
    StepBack: "Step back", Comma, "Go back one turn";
    PreviousMark: "Previous mark", F3, "Go to the mark before, and ask why";
    NextMark: "Next mark", F4, "Go to the mark after, and ask why";
    ToTheEnd: "To the end", End, "Fight the rest as fast as the machine can, past any breakpoint";
    Why: "Why?", Y, "Ask the selected unit why he is doing what he is";
    Events: "Events", J, "List what has happened";
    Breakpoints: "Breakpoints", U, "Pause the battle when somebody does something";
    Branches: "Branches", A, "Go on from this turn with other values, and compare";
    Back: "Back", Backspace, "Return to where you were before the last link";
    Slower: "Slower", Minus, "Halve the speed";
    Faster: "Faster", Plus, "Double the speed";
    SwitchView: "Switch view", V, "Change between the battle view and the staff map";
    Chain: "Chain of command", C, "Draw a line from each man to his commander";
    Dump: "Dump", D, "Write the whole state to a new XML file";
    Quit: "Quit", Q, "Close the Player";
    Restart: "Restart", R, "Start afresh at turn 0, with no orders of yours and no branches";
    NextSeed: "Restart with the next seed", N, "Fight the same scenario with other luck";
    WholeMap: "Whole map", Home, "Show all of the map, from the usual angle";
    ToTheFight: "Go to the fighting", G, "Look where the firing is thickest";
    Follow: "Follow", F, "Keep the selected unit in the middle";
    Eyes: "Through his eyes", E, "See what the selected unit sees";
    Deselect: "Deselect", Escape, "Select nobody";
    Belief: "His belief", K, "See the battle as the selected unit believes it to be, and nothing else";
    Ties: "Tie to the truth", X, "Join each man of a belief to where he truly is";
    Sight: "His sight", I, "Draw his field of view, and a line to each friend and foe whom he observes";
    Positions: "His sampled positions", H, "Score the places in which he would hide if his nerve failed";
    Messages: "Messages", P, "Draw the orders and reports that are on their way";
    Orders: "Orders and routes", O, "Draw where officers have been sent";
    StaffGrid: "General's grid", T, "Draw on the staff map the ten by ten squares in which a General thinks";
    Areas: "Areas and crossings", Z, "Draw on the staff map the areas on which marches are planned, and each defile with its width";
    Minimap: "Minimap", M, "Show the whole map in small";
    Legend: "Legend", L, "Explain the symbols";
    Wireframe: "Wireframe", W, "Draw only the edges of the battle view's triangles";
    Blood: "Blood", B, "Show blood in the battle view";
    Mute: "Mute", S, "Turn the sound of shots, bursts and fires off or on";
    Briefing: "Briefing", F1, "Read your briefing, and how to play";
    Advise: "What do you advise?", F2, "Show what the AI would order in your place, knowing only what you know";
    Save: "Save", F5, "Keep the game, to go on with later from the start screen";
    Signal: "Give the signal", F6, "Start the orders that wait for it";
    ByHand: "By hand", F7, "Walk and fire as this one soldier or vehicle, under the same rules";
    Debrief: "Debrief", F8, "Show the truth beside what you believed, and what turned the battle";
    TakeOver: "Take over from here", F9, "Play this man from this turn on, knowing only what he knows";
    StartScreen: "Start screen", F10, "Choose another mission, a file or a saved game";
    Link: "Copy a link", Slash, "Copy an address that opens this battle on this turn, with the selected unit";
    FullScreen: "Full screen", F11, "Fill the screen";
}

impl Action {
    pub fn label(self) -> &'static str {
        Action::ALL[self as usize].1
    }

    pub fn key_name(self) -> &'static str {
        match Action::ALL[self as usize].2 {
            Key::Escape => "Esc",
            Key::Backspace => "Bksp",
            key => key.symbol_or_name(),
        }
    }

    pub fn hint(self) -> &'static str {
        Action::ALL[self as usize].3
    }

    /// Whether it can be done in a game, where nothing may show more than the played man knows.
    pub fn is_fair_play(self) -> bool {
        use Action::*;
        matches!(
            self,
            PlayOrPause
                | Step
                | Slower
                | Faster
                | SwitchView
                | Quit
                | WholeMap
                | ToTheFight
                | Eyes
                | Deselect
                | Legend
                | Mute
                | FullScreen
                | Briefing
                | Advise
                | Save
                | Signal
                | ByHand
                | StartScreen
        )
    }

    /// Whether its key keeps its meaning while the keys steer a man.
    pub fn works_while_steering(self) -> bool {
        self.is_fair_play()
            && !matches!(self, Action::Mute | Action::Quit | Action::WholeMap | Action::ToTheFight)
    }

    /// Takes the keys that are actions out of the input, so that Space does not also press a button.
    pub fn take_from_keys(context: &Context) -> Vec<Action> {
        let mut actions = Vec::new();
        if context.text_edit_focused() {
            return actions;
        }
        let menu_is_open = egui::Popup::is_any_open(context);
        context.input_mut(|input| {
            input.events.retain(|event| {
                let &Event::Key { key, pressed: true, repeat, modifiers, .. } = event else { return true };
                // On many keyboards + is a shifted =.
                let key = if key == Key::Equals { Key::Plus } else { key };
                let Some(&(action, ..)) = Action::ALL.iter().find(|entry| entry.2 == key) else {
                    return true;
                };
                let is_for_egui = match action {
                    Action::Quit => modifiers.alt,
                    Action::Deselect => menu_is_open,
                    _ => modifiers.command || modifiers.ctrl || modifiers.alt,
                };
                // A + whose Shift is let go first is released as =, and so seems to be held ever after.
                let may_repeat =
                    matches!(action, Action::Step | Action::StepBack | Action::Slower | Action::Faster);
                if !is_for_egui && (!repeat || may_repeat) {
                    actions.push(action);
                }
                is_for_egui
            });
        });
        actions
    }
}

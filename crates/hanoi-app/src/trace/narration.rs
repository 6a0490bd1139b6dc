//! What each call, move and return is for, in words. Like every message, they name no key or button.

use hanoi_engine::Step;
use hanoi_engine::text::plural;

use super::frames::{Task, letter};
use super::gap::{Level, Moment};
use super::method::{Method, Purpose};
use super::{Beat, Disks};

impl Moment {
    /// `has_leapt` says that the call which has just returned was stepped over. There is no sentence
    /// for [`Beat::NextMove`], whose move has a [`reason`](Self::reason).
    pub(crate) fn sentence(&self, has_leapt: bool) -> Option<String> {
        Some(match (self.beat, &self.levels[..], &self.beside) {
            (Beat::Start, _, Some(outermost)) => self.plan(outermost),
            (Beat::Called, [outermost], _) => self.first_call(outermost),
            (Beat::Called, [.., caller, call], _) if call.moves == 0 => {
                self.idle_call_by(caller, call)
            }
            (Beat::Called, [.., caller, call], _) => self.call_by(caller, call),
            (Beat::Moved, [.., level], _) => self.move_by(level, self.step?),
            (Beat::Returned, [.., caller], Some(call)) => self.return_to(caller, call, has_leapt),
            (Beat::Returned, [], Some(outermost)) => {
                let Task { disks, target, .. } = self.task(None, outermost);
                let are = disks.word("is", "are");
                let moves = plural(outermost.moves, "move");
                format!(
                    "Every call has returned, and {disks} {are} on {target}. That took {moves}."
                )
            }
            _ => return None,
        })
    }

    /// Words that follow the next move, such as "to get out of the way of disk 3".
    pub(crate) fn reason(&self) -> Option<String> {
        let (innermost, callers) = self.levels.split_last()?;
        if innermost.subgoal.largest.size() > 1 && !innermost.is_single_move {
            return Some("now that the smaller disks are out of its way".into());
        }
        // The large disks of many pegs move for their caller's reason.
        let mut callers = callers.iter().rev();
        let caller = callers.find(|caller| self.method.purpose(caller.line) != Purpose::Move)?;
        let large = self.large(caller);
        Some(match self.method.purpose(caller.line) {
            Purpose::Restack => format!("to go back on top of {large}"),
            _ => format!("to get out of the way of {large}"),
        })
    }

    /// A few words for a frame of the stack.
    pub(super) fn purpose_of(&self, caller: Option<&Level>, call: &Level) -> String {
        let Task { disks, target, .. } = self.task(caller, call);
        let Some(caller) = caller else { return format!("get {disks} to {target}") };
        let large = self.large(caller);
        if call.moves == 0 {
            return "nothing to move".into();
        }
        match self.method.purpose(caller.line) {
            Purpose::Move => format!("get {disks} to {target}"),
            Purpose::Restack => format!("put {disks} back on {large}"),
            _ => format!("clear {disks} off {large}"),
        }
    }

    /// What a call moves between its smaller disks' journeys.
    fn large(&self, level: &Level) -> Disks {
        let largest = level.subgoal.largest.size();
        match (self.method, level.parts) {
            (Method::ManyPegs, Some((_, large))) => Disks::of(large),
            _ => Disks { smallest: largest, largest },
        }
    }

    fn plan(&self, outermost: &Level) -> String {
        let target = self.task(None, outermost).target;
        let large = self.large(outermost);
        if large.smallest == 1 {
            return format!("Only {large} has to move, to {target}. That is the base case.");
        }
        if self.method.purpose(outermost.line) == Purpose::ClearForDetour {
            return format!(
                "The plan: {large} needs two moves to reach {target}. The smaller disks move out of its way \
                 before each, and on top of it at the end. The function calls itself for that."
            );
        }
        format!(
            "The plan: get the smaller disks out of the way, move {large} to {target}, and put them on \
             top. Moving them is the same puzzle, so the function calls itself."
        )
    }

    fn first_call(&self, call: &Level) -> String {
        let Task { disks, source, target, spare } = self.task(None, call);
        let Some(source) = source else {
            let large = self.large(call);
            return format!(
                "This call has to gather {disks} on {target}. The largest that is elsewhere is {large}."
            );
        };
        let task = format!(
            "This call has to move {disks} from its source, {source}, to its target, {target}."
        );
        match spare {
            Some(spare) if self.method == Method::ManyPegs => {
                format!("{task} It picks {spare} for the small disks to wait on.")
            }
            Some(spare) => format!("{task} Peg {spare} is its spare, where disks can wait."),
            None => task,
        }
    }

    fn idle_call_by(&self, caller: &Level, call: &Level) -> String {
        let Task { disks, target, .. } = self.task(Some(caller), call);
        if disks.largest == 0 {
            return "No disk is smaller than disk 1, so the new call has nothing to gather, and k is 0.".into();
        }
        let restacks = self.method.purpose(caller.line) == Purpose::Restack;
        let place = if restacks { "on top of" } else { "out of the way of" };
        let large = self.large(caller);
        format!(
            "A new call is to gather {disks} on {target}, {place} {large}. But nothing has to move, so k is 0."
        )
    }

    fn call_by(&self, caller: &Level, call: &Level) -> String {
        let Task { disks, source, target, spare } = self.task(Some(caller), call);
        let large = self.large(caller);
        let goal = letter(caller.subgoal.to);
        let large_capitalised = large.capitalised();
        let capitalised = disks.capitalised();
        let are = disks.word("is", "are");
        let go = disks.word("goes", "go");
        let they = disks.word("It", "They");
        let them = disks.word("it", "them");
        let has = large.word("has", "have");
        let source = letter(source);
        let spare = letter(spare);
        match (self.method.purpose(caller.line), self.method) {
            (Purpose::Restack, Method::Gather) => format!(
                "{large_capitalised} is in place on {target}. Now a new call gathers {disks} on top of it."
            ),
            (Purpose::Restack, Method::ManyPegs) => format!(
                "{capitalised} {are} waiting on {source}. {they} {go} on top of {large} on {target}."
            ),
            (Purpose::Restack, _) => format!(
                "{capitalised} {are} waiting on {source}. {they} {go} on top of {large} on {target}, and \
                 {spare} is now free to be the spare."
            ),
            (Purpose::Move, _) => format!(
                "The smaller disks are aside, so a new call moves {disks} from {source} to {target} \
                 without using their peg."
            ),
            (Purpose::ClearForDetour, _) => format!(
                "{large_capitalised} can reach {goal} only by way of {spare}. So first {disks} {go} to \
                 {target}, out of its way."
            ),
            (Purpose::ClearAgain, _) => format!(
                "{large_capitalised} is halfway, and needs {goal} next. So {disks} {go} back to {target}, \
                 out of its way."
            ),
            (_, Method::Gather) => format!(
                "{large_capitalised} has to go to {goal}, and no smaller disk may be in its way. So a \
                 new call gathers {disks} on the third peg, {target}."
            ),
            _ => format!(
                "{large_capitalised} {has} to go to {goal}, but {disks} {are} on top. So a new call moves \
                 {them} aside to {target}, which leaves {goal} free for {large}."
            ),
        }
    }

    fn move_by(&self, level: &Level, Step { disk, from, to }: Step) -> String {
        match self.method.purpose(level.line) {
            Purpose::BaseCase if level.moves > 1 => format!(
                "Disk {disk} moves from {from} to {to}. That is one of the two moves of this base case, \
                 since the rules send it by way of the spare."
            ),
            Purpose::BaseCase => format!(
                "Disk {disk} moves from {from} to {to}. One disk needs no further call: this is the base case."
            ),
            Purpose::MoveHalfway => format!(
                "Disk {disk} moves from {from} to {to}, which is halfway. The rules do not let it go straight."
            ),
            _ => format!(
                "Nothing is in the way of disk {disk} now, so it moves from {from} to {to}."
            ),
        }
    }

    fn return_to(&self, caller: &Level, call: &Level, has_leapt: bool) -> String {
        let Task { disks, target, .. } = self.task(Some(caller), call);
        let done = if call.moves == 0 {
            "That call returns at once.".into()
        } else if has_leapt {
            let go = disks.word("goes", "go");
            let moves = plural(call.moves, "move");
            format!("Trust the call: {disks} {go} to {target}, in {moves}.")
        } else {
            format!("That call is done: {disks} {} on {target}.", disks.word("is", "are"))
        };
        let large = self.large(caller);
        let next = match self.method.purpose(caller.line) {
            Purpose::Restack => {
                "It was the last line of the call that made it, so that one is done too.".into()
            }
            Purpose::Move => "Now the smaller disks can go back on top.".into(),
            _ => format!("Now {large} {} free to move.", large.word("is", "are")),
        };
        format!("{done} {next}")
    }
}

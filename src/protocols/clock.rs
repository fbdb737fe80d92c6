//! One player's game clock, and how much of it a move deserves. It reads no clock: it is told what was spent.

use std::time::Duration;

/// What a move may cost beyond its search: pipes, a GUI, a busy machine.
const LAG: Duration = Duration::from_millis(15);
/// Kept back besides, against one bad stall.
const RESERVE: Duration = Duration::from_millis(150);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clock {
    pub main: Duration,
    /// Added after each move.
    pub increment: Duration,
    /// Once the main time is gone, so much time for every so many moves.
    pub overtime: Option<Period>,
    /// What is left of the period that has begun.
    pub period: Option<Period>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Period {
    pub time: Duration,
    /// At least one.
    pub moves: u32,
}

/// Openings differ little, and the last moves are proven at once. Games are decided in between, where more time
/// also brings the proof a move sooner.
fn weight(empties: usize) -> u32 {
    match empties {
        ..=16 => 1,
        17..=20 => 6,
        21..=34 => 24,
        35..=48 => 14,
        _ => 6,
    }
}

impl Clock {
    /// How long to search a position with so many `empties`.
    pub fn allowance(self, empties: usize) -> Duration {
        let per_move =
            |Period { time, moves }| (time.saturating_sub(RESERVE) / moves).saturating_sub(LAG) / 10 * 9;
        if let Some(period) = self.period {
            return per_move(period);
        }
        // After passes, any of the empties may be this player's.
        let spare =
            self.main.saturating_sub(RESERVE + LAG + LAG.saturating_sub(self.increment) * empties as u32);
        let whole: u32 = (0..=empties).rev().step_by(2).map(weight).sum();
        let share = (spare / whole * weight(empties)).saturating_add(self.increment).min(spare / 2);
        share.saturating_add(self.overtime.map_or(Duration::ZERO, per_move))
    }

    /// Accounts for a move that took `time`.
    pub fn spend(&mut self, time: Duration) {
        let excess = time.saturating_sub(self.main);
        self.main = self.main.saturating_sub(time).saturating_add(self.increment);
        if let Some(Period { time, moves }) = self.period.or(self.overtime).filter(|_| !excess.is_zero()) {
            self.period = if moves > 1 {
                Some(Period { time: time.saturating_sub(excess), moves: moves - 1 })
            } else {
                self.overtime
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds(count: f64) -> Duration {
        Duration::from_secs_f64(count)
    }

    /// Uses every allowance and all the lag, and returns the time of each move.
    fn play(mut clock: Clock, step: usize) -> Vec<Duration> {
        let spend = |empties| {
            let time = clock.allowance(empties) + LAG;
            let period = clock.period.or(clock.overtime).map_or(Duration::ZERO, |period| period.time);
            assert!(time < clock.main + period, "{time:?} at {empties} empties, with {clock:?}");
            clock.spend(time);
            time
        };
        (1..=60).rev().step_by(step).map(spend).collect()
    }

    #[test]
    fn no_clock_runs_out_even_if_the_opponent_always_passes() {
        let overtimes = [None, Some((1.0, 1)), Some((1.0, 25)), Some((30.0, 5))];
        for overtime in
            overtimes.map(|overtime| overtime.map(|(time, moves)| Period { time: seconds(time), moves }))
        {
            for (main, increment) in [(1.0, 0.0), (1.0, 10.0), (10.0, 0.1), (900.0, 0.0), (0.0, 0.0)] {
                let clock =
                    Clock { main: seconds(main), increment: seconds(increment), overtime, period: None };
                if main > 0.0 || overtime.is_some() {
                    [1, 2].into_iter().for_each(|step| drop(play(clock, step)));
                }
            }
        }
    }

    #[test]
    fn an_increment_pays_for_the_lag() {
        assert!(
            Clock { main: seconds(1.0), increment: seconds(2.0), ..Clock::default() }.allowance(60)
                > seconds(0.3)
        );
    }

    #[test]
    fn most_of_the_time_is_used_and_most_of_that_before_the_endgame() {
        let times = play(Clock { main: seconds(60.0), ..Clock::default() }, 2);
        assert!(times.iter().sum::<Duration>() > seconds(55.0));
        assert!(times[16] > 3 * times[0] && times[16] > 10 * times[25], "{times:?}");
    }
}

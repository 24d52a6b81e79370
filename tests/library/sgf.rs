//! What is written as SGF reads back.

use chrono::NaiveDate;
use noughts::app::formats::Imprint;
use noughts::app::formats::sgf::{read, write};
use noughts::app::session::{ByMark, Player, Record, Seat, Verdict};
use noughts::engine::Level;
use noughts::{Board, Game, Mark, Outcome};

fn first(bytes: &[u8]) -> Record {
    read(bytes).unwrap().record
}

#[test]
fn awkward_names_survive_a_round_trip() {
    for name in ["a]b[c", "back\\slash\\", "(;B[aa])", "五目:並べ 🎲", "CA[latin1]"] {
        let game = Game::from_moves(Board::new(26, 4, 3).unwrap(), "z4 a1").unwrap();
        let named = Player { name: name.to_owned(), seat: Seat::Computer(Level::Hard) };
        let record = Record::of(game, ByMark { x: named, o: Player::unnamed(Seat::Human) });
        assert_eq!(first(write(&record, Imprint::on(NaiveDate::default())).as_bytes()), record);
    }
}

#[test]
fn a_rule_a_set_up_position_and_a_forfeit_survive_a_round_trip() {
    for (text, written) in [
        (
            "RU[Yamaguchi]AB[fh:gh][hf][hg]AW[aa];B[hh];W[bb]",
            "RU[renju]NB[human]NW[human]RE[W+F]AB[hf][hg][fh][gh]AW[aa]PL[B]\n;B[hh])",
        ),
        ("RU[1]AB[aa][bb];AE[bb]", "RU[standard]NB[human]NW[human]AB[aa]PL[W])"),
        ("PL[W]", "NB[human]NW[human]PL[W])"),
    ] {
        let record = first(format!("(;GM[4]{text})").as_bytes());
        let again = write(&record, Imprint::UNDATED);
        assert!(again.trim_end().ends_with(written), "{again}");
        assert_eq!(first(again.as_bytes()), record);
    }
}

#[test]
fn a_result_ends_the_game_whoever_wrote_it() {
    let won = |mark| Some(Verdict::Declared(Outcome::Win(mark)));
    for (results, verdict) in [
        (&["B+R", "B+Resign", " b + r"][..], Some(Verdict::ResignedBy(Mark::O))),
        (&["B+", "B+T", "B+1", "1-0"], won(Mark::X)),
        (&["W+Forfeit", "0-1"], won(Mark::O)),
        (&["0", "Draw"], Some(Verdict::Declared(Outcome::Draw))),
        (&["", "?", "Void"], None),
    ] {
        for result in results {
            let record = first(format!("(;GM[4]RE[{result}];B[aa])").as_bytes());
            assert_eq!(record.verdict, verdict, "{result}");
        }
    }
}

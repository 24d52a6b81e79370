//! A record as SGF. What is written here must stay readable for ever: see `docs/saved-games.md`.

use std::num::NonZeroUsize;

use anyhow::{Context, Result, anyhow, bail, ensure};
use chrono::NaiveDate;
use noughts::dialogue::printable;
use noughts::{Board, Cell, Game, Mark, Outcome};
use sgf_parse::unknown_game::Prop;
use sgf_parse::{GameTree, SgfNode, SgfProp, SimpleText};

use super::collection::{main_line, value_length};
use super::encoding::decode;
use super::rule::Rule;
use crate::session::{ByMark, Identity, MARKS, Player, Record, Seat, Verdict};
use crate::text::excerpt;

const FORMAT: u32 = 2;
const GOMOKU: i64 = 4;
const USUAL_SIDE: u8 = 15;
const USUAL_WIN: usize = 5;
/// Private properties: the winning length, who plays Black (X) and White (O), and that Black is the
/// second player of a match.
const WIN: &str = "NK";
const SEATS: ByMark<&str> = ByMark { x: "NB", o: "NW" };
const SWAPPED: &str = "NS";
const READ: &[&str] = &[
    "GM", "AP", "DT", "RU", "SZ", WIN, "PB", "PW", SEATS.x, SEATS.o, SWAPPED, "RE", "B", "W", "AB",
    "AW", "AE",
];

/// What a file says of itself, beside the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Imprint {
    format: u32,
    /// The day of the last move.
    pub date: Option<NaiveDate>,
}

impl Imprint {
    pub const UNDATED: Self = Self { format: FORMAT, date: None };

    pub const fn on(date: NaiveDate) -> Self {
        Self { format: FORMAT, date: Some(date) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub record: Record,
    pub imprint: Imprint,
    /// What had to be assumed.
    pub note: Option<String>,
}

pub fn write(record: &Record, Imprint { format, date }: Imprint) -> String {
    let (position, board) = (record.game.position(), record.game.position().board());
    let size = match (board.width(), board.height()) {
        (width, height) if width == height => width.to_string(),
        (width, height) => format!("{width}:{height}"),
    };
    let mut parts = vec![format!("(;FF[4]GM[{GOMOKU}]CA[UTF-8]AP[noughts:{format}]SZ[{size}]")];
    parts.extend(date.map(|date| format!("DT[{date}]")));
    if board.win() != USUAL_WIN {
        parts.push(format!("{WIN}[{}]", board.win()));
    }
    for (mark, name) in MARKS.into_iter().zip([Prop::PB, Prop::PW]) {
        let (player, seat) = (&record.players[mark], SEATS[mark]);
        if !player.name.is_empty() {
            parts.push(name(SimpleText { text: player.name.clone() }).to_string());
        }
        parts.push(format!("{seat}[{}]", player.seat));
    }
    parts.extend(record.is_swapped.then(|| format!("{SWAPPED}[1]")));
    let how = if matches!(record.verdict, Some(Verdict::ResignedBy(_))) { "R" } else { "" };
    parts.extend(record.result().map(|outcome| match outcome {
        Outcome::Win(winner) => format!("RE[{}+{how}]", colour(winner)),
        Outcome::Draw => "RE[0]".to_owned(),
    }));
    for &cell in record.game.moves() {
        let row = ('a'..='z').nth(cell.row()).unwrap_or_default();
        let mover = position.mark_at(cell).map_or('B', colour);
        parts.push(format!("\n;{mover}[{}{row}]", cell.letter()));
    }
    parts.concat() + ")\n"
}

const fn colour(mark: Mark) -> char {
    match mark {
        Mark::X => 'B',
        Mark::O => 'W',
    }
}

pub fn read(bytes: &[u8], number: NonZeroUsize) -> Result<Reading> {
    let line = main_line(&decode(bytes), number, READ)?;
    // Our own first node keeps the parser from reading points as Go's, whatever the file says.
    let trees =
        sgf_parse::parse(&format!("(;GM[{GOMOKU}]{line})")).map_err(|_| anyhow!(DAMAGED))?;
    let [GameTree::Unknown(tree)] = &trees[..] else { bail!(DAMAGED) };
    let root = tree.children().next().context(DAMAGED)?;
    let imprint = Imprint { format: format(root)?, date: date(root) };
    check_kind(root)?;
    let note = check_rule(root)?;
    let game = replay(board(root)?, root)?;
    let players = ByMark { x: player(root, "PB", SEATS.x), o: player(root, "PW", SEATS.o) };
    let verdict = verdict(root).filter(|_| game.position().outcome().is_none());
    let is_swapped = private(root, SWAPPED).is_some();
    Ok(Reading { record: Record { game, players, verdict, is_swapped }, imprint, note })
}

/// A file's bytes with `player` called `name`, and all else as it was.
pub fn renamed(mut bytes: Vec<u8>, player: &Identity, name: &str) -> Result<Vec<u8>> {
    const UNSAFE: &str = "its names are written in a way that cannot be changed safely";
    let mut expected = read(&bytes, NonZeroUsize::MIN)?.record;
    for (mark, property) in MARKS.into_iter().zip([Prop::PB, Prop::PW]) {
        if Identity::of(&expected.players[mark]) == *player {
            name.clone_into(&mut expected.players[mark].name);
            let new = property(SimpleText { text: name.to_owned() }).to_string().into_bytes();
            let start =
                bytes.windows(3).position(|window| new.starts_with(window)).context(UNSAFE)?;
            let end = start + value_length(&bytes[start..]).context(UNSAFE)?;
            bytes.splice(start..=end, new);
        }
    }
    ensure!(read(&bytes, NonZeroUsize::MIN).is_ok_and(|now| now.record == expected), UNSAFE);
    Ok(bytes)
}

const DAMAGED: &str = "the game's text is damaged: it is not valid SGF";

fn format(root: &SgfNode<Prop>) -> Result<u32> {
    match root.get_property("AP") {
        Some(writer @ Prop::AP((name, version))) if name.text.trim() == "noughts" => {
            version.text.trim().parse().ok().filter(|&format| format <= FORMAT).with_context(|| {
                format!(
                    "it was saved by a newer version of noughts, {}; upgrade to open it",
                    shown(writer)
                )
            })
        }
        _ => Ok(FORMAT),
    }
}

fn date(root: &SgfNode<Prop>) -> Option<NaiveDate> {
    let Prop::DT(dates) = root.get_property("DT")? else { return None };
    let first = dates.text.trim().get(..10)?.replace(['.', '/'], "-");
    first.parse().ok()
}

/// `Void`, `?` and whatever else names no result leave the game unfinished.
fn verdict(root: &SgfNode<Prop>) -> Option<Verdict> {
    let Prop::RE(result) = root.get_property("RE")? else { return None };
    let text = result.text.to_lowercase().replace(' ', "");
    let (winner, how) = text.split_once('+').unwrap_or((&text, ""));
    let winner = match winner {
        "b" | "black" | "1-0" => Mark::X,
        "w" | "white" | "0-1" => Mark::O,
        "0" | "d" | "draw" | "jigo" | "1/2-1/2" => return Some(Verdict::Declared(Outcome::Draw)),
        _ => return None,
    };
    Some(if how.starts_with('r') {
        Verdict::ResignedBy(winner.opponent())
    } else {
        Verdict::Declared(Outcome::Win(winner))
    })
}

fn check_kind(root: &SgfNode<Prop>) -> Result<()> {
    match root.get_property("GM") {
        Some(Prop::GM(GOMOKU)) => {}
        None | Some(Prop::GM(1)) => bail!("it records another game, Go; k in a row is GM[4]"),
        Some(other) => bail!("it records another game, {}; k in a row is GM[4]", shown(other)),
    }
    Ok(())
}

fn check_rule(root: &SgfNode<Prop>) -> Result<Option<String>> {
    let Some(prop @ Prop::RU(name)) = root.get_property("RU") else { return Ok(None) };
    match Rule::named(&name.text) {
        Some(Rule::Freestyle) => Ok(None),
        Some(rule) => {
            bail!("it records {}, {}; only freestyle is played here", rule.name(), shown(prop))
        }
        None if name.text.trim().is_empty() => Ok(None),
        None => Ok(Some(format!("{} is no known rule, so it is read as freestyle", shown(prop)))),
    }
}

fn board(root: &SgfNode<Prop>) -> Result<Board> {
    let (width, height) = match root.get_property("SZ") {
        Some(&Prop::SZ(size)) => size,
        Some(other) => bail!("{} is not a board size", shown(other)),
        None => (USUAL_SIDE, USUAL_SIDE),
    };
    let win = private(root, WIN).map_or(Ok(USUAL_WIN), |text| {
        text.parse().map_err(|_| anyhow!("{WIN}[{}] is not a winning length", excerpt(&text)))
    })?;
    Ok(Board::new(width.into(), height.into(), win)?)
}

fn player(root: &SgfNode<Prop>, name: &str, seat: &str) -> Player {
    let name = match root.get_property(name) {
        Some(Prop::PB(name) | Prop::PW(name)) => printable(&name.text).trim().to_owned(),
        _ => String::new(),
    };
    // A level that this version lacks must not make the game unreadable.
    let seat = private(root, seat).and_then(|text| Seat::named(&text)).unwrap_or(Seat::Human);
    Player { name, seat }
}

fn private(root: &SgfNode<Prop>, name: &str) -> Option<String> {
    let Prop::Unknown(_, values) = root.get_property(name)? else { return None };
    Some(values.concat().trim().to_owned())
}

fn replay(board: Board, root: &SgfNode<Prop>) -> Result<Game> {
    let mut game = Game::new(board, Mark::X);
    for prop in root.main_variation().flat_map(SgfNode::properties) {
        let number = game.moves().len() + 1;
        let context = || format!("move {number}, {}, is illegal", shown(prop));
        let (mark, point) = match (prop, prop.identifier().as_str()) {
            (Prop::B(point), _) => (Mark::X, point),
            (Prop::W(point), _) => (Mark::O, point),
            (_, "B" | "W") => bail!("{}: it names several cells", context()),
            (_, "AB" | "AW" | "AE") => {
                bail!("it sets up a position with AB, AW or AE; only moves are read")
            }
            _ => continue,
        };
        if number == 1 {
            game = Game::new(board, mark);
        }
        let turn = game.position().to_move();
        ensure!(mark == turn, "{}: it is {turn}'s turn", context());
        game.play(cell(point).context("it names no cell").with_context(context)?)
            .with_context(context)?;
    }
    Ok(game)
}

fn cell(point: &str) -> Option<Cell> {
    let &[column, row] = point.trim().as_bytes() else { return None };
    Cell::new(column.checked_sub(b'a')?.into(), row.checked_sub(b'a')?.into())
}

fn shown(prop: &Prop) -> String {
    excerpt(&prop.to_string())
}

#[cfg(test)]
mod tests {
    use noughts::engine::Level;

    use super::*;

    fn first(bytes: &[u8]) -> Record {
        read(bytes, NonZeroUsize::MIN).unwrap().record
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
}

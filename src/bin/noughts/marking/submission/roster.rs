//! Sorts a class's files by student, as Moodle, Canvas or a marker named them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use noughts::dialogue::printable;

use super::items::{Content, Item};

pub struct Student {
    /// No two students of a class have the same.
    pub name: String,
    pub is_late: bool,
    pub items: Vec<Item>,
}

/// What the name of a top-level file or folder says.
#[derive(Debug, Default, PartialEq, Eq)]
struct Label {
    name: String,
    id: Option<String>,
    is_late: bool,
    /// Canvas counts uploads upwards.
    upload: u64,
    /// The student's own name for a file that the platform renamed.
    file: Option<String>,
}

pub fn students(mut items: Vec<Item>) -> Vec<Student> {
    unwrap_platform_entries(&mut items);
    while is_wrapped(&items) {
        items.retain_mut(|item| {
            item.path.remove(0);
            !item.path.is_empty()
        });
    }
    let mut labelled: Vec<(Label, Item)> =
        items.into_iter().map(|item| (label(&item), item)).collect();
    labelled.sort_by_key(|(label, _)| label.upload);
    let mut by_student: BTreeMap<(String, String, Option<String>), Student> = BTreeMap::new();
    for (Label { name, id, is_late, file, upload }, mut item) in labelled {
        let key = (name.to_lowercase(), name.clone(), id);
        let student = by_student.entry(key).or_insert(Student { name, is_late, items: Vec::new() });
        student.is_late |= is_late;
        match file {
            Some(file) => item.path[0] = file,
            None if item.path.len() > 1 => drop(item.path.remove(0)),
            None => {}
        }
        // A later upload replaces one of the same name.
        student.items.retain(|earlier| upload == 0 || earlier.path != item.path);
        student.items.push(item);
    }
    let namesakes = |name: &str| by_student.keys().filter(|key| key.1 == name).count();
    let suffixes: Vec<_> =
        by_student.keys().map(|(_, name, id)| id.clone().filter(|_| namesakes(name) > 1)).collect();
    let named = |(student, id): (Student, Option<String>)| Student {
        name: id.map_or(student.name.clone(), |id| format!("{} ({id})", student.name)),
        ..student
    };
    by_student.into_values().zip(suffixes).map(named).collect()
}

/// Takes entries that a platform named out of the folders around them, whatever lies beside those.
fn unwrap_platform_entries(items: &mut Vec<Item>) {
    let depth = |item: &Item| {
        item.path.iter().position(|part| moodle(part).or_else(|| canvas(part)).is_some())
    };
    if items.iter().any(|item| depth(item) == Some(0)) {
        return;
    }
    let mut students: BTreeMap<Vec<String>, BTreeSet<String>> = BTreeMap::new();
    for (item, depth) in items.iter().filter_map(|item| Some((item, depth(item)?))) {
        let entry = Item { path: item.path[depth..].to_vec(), content: item.content.clone() };
        students.entry(item.path[..depth].to_vec()).or_default().extend(label(&entry).id);
    }
    // One such entry in a folder is as likely a student's own file.
    students.retain(|_, ids| ids.len() > 1);
    items.retain_mut(|item| {
        if let Some(wrapper) = students.keys().find(|wrapper| item.path.starts_with(wrapper)) {
            item.path.drain(..wrapper.len());
        } else if students.keys().any(|wrapper| wrapper.starts_with(&item.path)) {
            return false;
        }
        !item.path.is_empty()
    });
}

/// Whether everything is in one folder that is the class, and not its only student.
fn is_wrapped(items: &[Item]) -> bool {
    let Some(first) = items.first() else { return false };
    let is_own_work = |name: &String| name == "src" || name.eq_ignore_ascii_case("TicTacToe.java");
    items.iter().all(|item| item.path[0] == first.path[0])
        && label(first).id.is_none()
        && items.iter().any(|item| {
            item.path.get(1) != items[items.len() - 1].path.get(1) && item.path.len() > 1
        })
        && !items.iter().filter_map(|item| item.path.get(1)).any(is_own_work)
}

fn label(item: &Item) -> Label {
    let entry = &item.path[0];
    let is_file = item.path.len() == 1 && !matches!(item.content, Content::Folder);
    let label = moodle(entry).or_else(|| canvas(entry).filter(|_| is_file)).unwrap_or_else(|| {
        let stem =
            Path::new(entry).file_stem().filter(|_| is_file).map(|stem| stem.to_string_lossy());
        Label { name: stem.map_or(entry.clone(), Into::into), ..Label::default() }
    });
    let name = printable(&label.name).trim().to_owned();
    Label { name: if name.is_empty() { "(no name)".to_owned() } else { name }, ..label }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Full Name_12345_assignsubmission_file`, perhaps with `_` and a file's name after it.
fn moodle(entry: &str) -> Option<Label> {
    let (student, rest) = entry.split_once("_assignsubmission_")?;
    let (name, id) = student.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let file =
        rest.split_once('_').map(|(_, file)| file.to_owned()).filter(|file| !file.is_empty());
    Some(Label { name: name.to_owned(), id: Some(id.to_owned()), file, ..Label::default() })
}

/// `surnamegiven_12345_67890_TicTacToe-1.java`, with `LATE` after the name for late work.
fn canvas(entry: &str) -> Option<Label> {
    let parts: Vec<&str> = entry.split('_').collect();
    let at = (1..parts.len().saturating_sub(2))
        .find(|&at| is_number(parts[at]) && (is_number(parts[at + 1]) || parts[at + 1] == "text"));
    let at = at.or_else(|| {
        (parts.len() > 2 && ["text.html", "link.html"].contains(parts.last()?))
            .then(|| parts.len() - 2)
    })?;
    let is_late = at > 1 && parts[at - 1].eq_ignore_ascii_case("late");
    let file = parts.get(at + 2..).unwrap_or_default().join("_");
    let file = match file
        .rsplit_once('.')
        .and_then(|(stem, extension)| Some((stem.rsplit_once('-')?, extension)))
    {
        Some(((stem, copy), extension)) if is_number(copy) => format!("{stem}.{extension}"),
        _ => file,
    };
    Some(Label {
        name: parts[..at - usize::from(is_late)].join("_"),
        id: Some(parts[at].to_owned()),
        is_late,
        upload: parts[at + 1].parse().unwrap_or(0),
        file: Some(file).filter(|file| !file.is_empty()),
    })
}

/// A file's name without what a platform added to it.
pub fn own_file_name(entry: &str) -> String {
    moodle(entry).or_else(|| canvas(entry)).and_then(|label| label.file).unwrap_or(entry.to_owned())
}

#[cfg(test)]
mod tests {
    use super::super::items::Stored;
    use super::*;

    fn roster(paths: &[&str]) -> Vec<String> {
        let item = |path: &&str| Item {
            path: path.split('/').map(str::to_owned).collect(),
            content: Content::File(Stored::OnDisk(path.into())),
        };
        let describe = |student: Student| {
            let files: Vec<_> = student.items.iter().map(|item| item.path.join("/")).collect();
            format!(
                "{}{}: {}",
                student.name,
                if student.is_late { ", late" } else { "" },
                files.join(" ")
            )
        };
        students(paths.iter().map(item).collect()).into_iter().map(describe).collect()
    }

    #[test]
    fn each_platforms_names_give_one_student_each() {
        let class = [
            "Project A/Zoë Li_7_assignsubmission_file/src/A.java",
            "Project A/Zoë Li_7_assignsubmission_onlinetext_/text.html",
            "Project A/Zoë Li_8_assignsubmission_file_/B.zip",
            "Project A/Al_B_9_assignsubmission_file_My_Game.java",
            "Project A/ngbo_LATE_12_31_TicTacToe-1.java",
            "Project A/ngbo_12_30_TicTacToe.java",
            "Project A/ngbo_12_32_Play_TTT.java",
            "Project A/ortiz_13_text.html",
            "Project A/s_2024_01/TicTacToe.java",
            "Project A/kim.v2.zip",
        ];
        let expected = [
            "Al_B: My_Game.java",
            "kim.v2: kim.v2.zip",
            "ngbo, late: TicTacToe.java Play_TTT.java",
            "ortiz: ortiz_13_text.html",
            "s_2024_01: TicTacToe.java",
            "Zoë Li (7): src/A.java text.html",
            "Zoë Li (8): B.zip",
        ];
        assert_eq!(roster(&class), expected);
    }

    #[test]
    fn a_stray_file_does_not_make_a_class_one_student() {
        let class = ["A/Al_1_assignsubmission_file/X.java", "A/Bo_2_assignsubmission_file/X.java"];
        for stray in ["A/TicTacToe.java", "A/src/X.java", "README.txt"] {
            let students = roster(&[class[0], class[1], stray]);
            assert_eq!(students[..2], ["Al: X.java", "Bo: X.java"], "{stray}");
        }
    }

    #[test]
    fn a_class_of_one_is_not_taken_for_a_wrapper() {
        assert_eq!(
            roster(&["ann/Play.java", "ann/TicTacToe.java"]),
            ["ann: Play.java TicTacToe.java"]
        );
        assert_eq!(
            roster(&["ann/project/A.java", "ann/project/B.java"]),
            ["ann: project/A.java project/B.java"]
        );
    }
}

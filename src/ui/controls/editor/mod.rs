//! The editable table. Only the rows and columns in sight exist, so its cost does not grow with the data.

mod cell;

use super::scroller::show_cues;
use super::widgets::{classes, group, list, live, text};
use crate::data::roles::Role;
use crate::data::rows::RowId;
use crate::scene::Choice;
use crate::text::number::grouped;
use crate::ui::platform::resizing::on_resize;
use crate::ui::store::{Lab, set_if_changed};
use crate::views::{ColumnWidths, DataTable, Direction, RowOrder};
use leptos::html::Div;
use leptos::prelude::*;
use std::ops::Range;
use std::sync::Arc;

/// In pixels; the style sheet gets it from here.
const ROW_HEIGHT: usize = 34;
/// At most.
const ROWS_IN_SIGHT: usize = 10;
/// The heading is no higher than this many rows, unless a name is very long.
const HEAD_ROWS: usize = 2;
/// Rows kept beyond each edge, so that Tab and the arrows find their next cell.
const SPARE_ROWS: usize = 4;
/// In ems.
const NUMBER_WIDTH: f64 = 3.2;
const LONG_NUMBER_WIDTH: f64 = 5.2;
const ROLE_WIDTH: f64 = 6.3;
/// From this many rows on, their numbers are long.
const MANY_ROWS: usize = 1000;

#[derive(Clone, Copy)]
struct Editor {
    lab: Lab,
    table: Memo<Arc<DataTable>>,
    widths: Memo<ColumnWidths>,
    order: RwSignal<Option<RowOrder>>,
    selected: Memo<Option<RowId>>,
    frame: NodeRef<Div>,
    /// The position of the first row in sight.
    top: RwSignal<usize>,
    /// The columns in sight, and the spare ones.
    columns: RwSignal<Range<usize>>,
    /// Whether what was last typed in a cell was not taken as it stood.
    is_unsettled: StoredValue<bool>,
}

pub fn editor(lab: Lab) -> AnyView {
    let order = RwSignal::new(None);
    let shown = Memo::new(move |_| (lab.scene().data.clone(), lab.scene().seals(Role::Test)));
    let make_table = move |_: Option<&Arc<DataTable>>| {
        shown.with(|_| Arc::new(DataTable::new(&lab.scene_now(), order.read().as_ref())))
    };
    let origin = Memo::new(move |_| lab.scene().data.origin.clone());
    let editor = Editor {
        lab,
        table: Memo::new_with_compare(make_table, |_, _| true),
        widths: Memo::new(move |_| {
            origin.with(|_| ColumnWidths::new(&lab.scene_now().data.table()))
        }),
        order,
        selected: Memo::new(move |_| lab.scene().plot.selected),
        frame: NodeRef::new(),
        top: RwSignal::new(0),
        columns: RwSignal::new(0..0),
        is_unsettled: StoredValue::new(false),
    };
    let Editor { table, top, .. } = editor;
    show_cues(editor.frame);
    on_resize(editor.frame, move || editor.follow_scroll());
    Effect::new(move || {
        editor.widths.with(|_| ());
        request_animation_frame(move || editor.follow_scroll());
    });
    Effect::new(move || {
        let selected = editor.selected.get();
        if let Some(position) = selected.and_then(|row| table.get_untracked().position_of(row)) {
            editor.bring_into_sight(position);
        }
    });
    let in_sight = move || {
        let end = table
            .get()
            .line_count()
            .min(top.get() + ROWS_IN_SIGHT + SPARE_ROWS);
        names(top.get().saturating_sub(SPARE_ROWS)..end)
    };
    let line = move |name: String| editor.line(name.parse().unwrap_or(0));
    let lines = list(Signal::derive(in_sight), Arc::new(line));
    let sheet = group("sheet", vec![editor.head(), group("lines", vec![lines])]);
    let sizes = move || {
        let table = table.get();
        let widths = editor.widths.read();
        let columns = editor.columns.get();
        format!(
            "--row:{ROW_HEIGHT}px;--rows:{};--number:{}em;--role:{}em;--all:{}em;--before:{}em;--after:{}em",
            table.line_count(),
            number_width(&table),
            role_width(&table),
            widths.total(),
            widths.of(0..columns.start),
            widths.of(columns.end..widths.count()),
        )
    };
    view! {
        <div
            class="editor scrolls-sideways"
            role="group"
            aria-label="Data table"
            node_ref=editor.frame
            style=Signal::derive(sizes)
            on:scroll=move |_| editor.follow_scroll()
        >
            {sheet}
        </div>
    }
    .into_any()
}

fn names(positions: Range<usize>) -> Vec<String> {
    positions.map(|position| position.to_string()).collect()
}

fn number_width(table: &DataTable) -> f64 {
    if table.line_count() < MANY_ROWS {
        NUMBER_WIDTH
    } else {
        LONG_NUMBER_WIDTH
    }
}

fn role_width(table: &DataTable) -> f64 {
    if table.has_roles() { ROLE_WIDTH } else { 0.0 }
}

impl Editor {
    /// Works out which rows and columns are in sight.
    fn follow_scroll(self) {
        let Some(frame) = self.frame.try_get_untracked().flatten() else {
            return;
        };
        set_if_changed(self.top, frame.scroll_top() as usize / ROW_HEIGHT);
        let table = self.table.get_untracked();
        let widths = self.widths.read_untracked();
        let whole = number_width(&table) + widths.total() + role_width(&table);
        let in_ems =
            |pixels: i32| whole * f64::from(pixels) / f64::from(frame.scroll_width().max(1));
        let left = in_ems(frame.scroll_left());
        set_if_changed(
            self.columns,
            widths.between(left, left + in_ems(frame.client_width())),
        );
    }

    fn bring_into_sight(self, position: usize) {
        let top = self.top.get_untracked();
        let height = self
            .frame
            .get_untracked()
            .map_or(0, |frame| frame.client_height());
        let whole_rows = (height as usize / ROW_HEIGHT).saturating_sub(HEAD_ROWS);
        let first = position
            .saturating_sub(whole_rows.saturating_sub(1))
            .max(top)
            .min(position);
        if first != top {
            if let Some(frame) = self.frame.get_untracked() {
                frame.set_scroll_top((first * ROW_HEIGHT) as i32);
            }
            self.top.set(first);
        }
    }

    /// A view for each column in sight. It keeps its element, and so its focus, through a scroll.
    fn across(self, render: impl Fn(usize) -> AnyView + Copy + Send + Sync + 'static) -> AnyView {
        let cell = move |name: String| {
            let column = name.parse().unwrap_or(0);
            let width = move || format!("--width:{}em", self.widths.read().of(column..column + 1));
            let content = live(move || {
                let exists = column < self.table.get().data.column_count();
                exists.then(|| render(column)).into_any()
            });
            view! {
                <div class="cell" style=Signal::derive(width)>
                    {content}
                </div>
            }
            .into_any()
        };
        let columns = Signal::derive(move || names(self.columns.get()));
        group("cells", vec![list(columns, Arc::new(cell))])
    }

    fn head(self) -> AnyView {
        let role = live(move || {
            text(
                "role",
                if self.table.get().has_roles() {
                    "Role"
                } else {
                    ""
                },
            )
        });
        let headings = self.across(move |column| self.heading(column));
        group("line head", vec![text("row-number", "Row"), headings, role])
    }

    fn heading(self, column: usize) -> AnyView {
        let table = self.table.get();
        let name = table.data.column_name(column);
        let symbol = table.symbol(column);
        let (arrow, state) = match table.sorted_by.filter(|&(sorted, _)| sorted == column) {
            Some((_, Direction::Rising)) => ("↑", ", now rising"),
            Some((_, Direction::Falling)) => ("↓", ", now falling"),
            None => ("", ""),
        };
        let used_as = symbol.as_ref().map(|symbol| format!(" ({symbol})"));
        let label = format!("Sort by {name}{}{state}", used_as.unwrap_or_default());
        let marks = format!("{arrow} {}", symbol.unwrap_or_default())
            .trim()
            .to_string();
        let sort = move |_| {
            self.order
                .set(self.table.get_untracked().next_order(column));
            self.bring_into_sight(0);
        };
        view! {
            <button aria-label=label data-marks=marks on:click=sort>
                {name}
            </button>
        }
        .into_any()
    }

    fn line(self, position: usize) -> AnyView {
        let line = Memo::new(move |_| self.table.get().line(position));
        let number = live(move || {
            let number = line.read().as_ref().map(|line| grouped(line.number));
            text("row-number", &number.unwrap_or_default())
        });
        let role = live(move || {
            match line
                .read()
                .as_ref()
                .filter(|_| self.table.get().has_roles())
            {
                Some(line) if line.is_excluded => text("role", "excluded"),
                Some(line) if line.role == Role::Training => text("role", line.role.label()),
                Some(line) => text("role unseen", line.role.label()),
                None => text("role", ""),
            }
        });
        let class = move || {
            let line = line.read();
            let is_lit = line
                .as_ref()
                .is_some_and(|line| self.selected.get() == Some(line.row));
            let is_excluded = line.as_ref().is_some_and(|line| line.is_excluded);
            classes("line", &[("lit", is_lit), ("excluded", is_excluded)])
        };
        view! {
            <div class=Signal::derive(class) style=format!("top:{}px", position * ROW_HEIGHT)>
                {number}
                {self.across(move |column| self.cell(position, column))}
                {role}
            </div>
        }
        .into_any()
    }
}

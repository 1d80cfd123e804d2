//! Comparisons, their stored results, reports and replays.

mod comparison;
mod html_report;
mod replay;
mod results_file;

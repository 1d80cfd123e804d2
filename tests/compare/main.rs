//! Comparisons, their stored results, reports and replays.

mod baseline;
mod comparison;
mod html_report;
mod replay;
mod results_file;
mod resuming;
mod stored;
mod summaries;

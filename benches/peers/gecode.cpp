// Gecode's side of speed rows 10 to 12, with the settings that suit it best.
//
// usage: gecode abc-path|abc-path-cloned|queens|sudoku < INSTANCES
//
// An instance is a line of numbers: 25 masks of cells, a board size, or 81 digits. The program
// prints the seconds of its faster run of two, the nodes that it expanded, and then the number of
// solutions of each instance.

#include <algorithm>
#include <chrono>
#include <functional>
#include <gecode/int.hh>
#include <gecode/search.hh>
#include <iostream>
#include <iterator>
#include <map>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

using namespace Gecode;
using Numbers = std::vector<int>;

struct Puzzle : Space {
  IntVarArray vars;

  Puzzle(int count, int least, int most) : vars(*this, count, least, most) {}
  Puzzle(Puzzle& other) : Space(other) { vars.update(*this, other.vars); }
  Space* copy() override { return new Puzzle(*this); }
};

using Model = std::unique_ptr<Puzzle>;

static TupleSet king_moves() {
  TupleSet moves(2);
  for (int a = 0; a < 25; a++)
    for (int b = 0; b < 25; b++)
      if (std::max(std::abs(a % 5 - b % 5), std::abs(a / 5 - b / 5)) == 1) moves.add({a, b});
  moves.finalize();
  return moves;
}

static void abc_rules(Puzzle& puzzle) {
  static const TupleSet touching = king_moves();
  for (int letter = 0; letter < 24; letter++)
    extensional(puzzle, IntVarArgs({puzzle.vars[letter], puzzle.vars[letter + 1]}), touching);
  distinct(puzzle, puzzle.vars, IPL_DOM);
  branch(puzzle, puzzle.vars, INT_VAR_SIZE_MIN(), INT_VAL_MIN());
}

static void abc_clues(Puzzle& puzzle, const Numbers& masks) {
  static std::map<int, IntSet> lines;
  for (int letter = 0; letter < 25; letter++) {
    auto [line, is_new] = lines.try_emplace(masks[letter]);
    if (is_new) {
      IntArgs cells;
      for (int cell = 0; cell < 25; cell++)
        if (masks[letter] >> cell & 1) cells << cell;
      line->second = IntSet(cells);
    }
    dom(puzzle, puzzle.vars[letter], line->second);
  }
}

static Model abc_path(const Numbers& masks) {
  auto puzzle = std::make_unique<Puzzle>(25, 0, 24);
  abc_clues(*puzzle, masks);
  abc_rules(*puzzle);
  return puzzle;
}

static Model abc_path_cloned(const Numbers& masks) {
  static Puzzle* const rules = [] {
    auto* empty = new Puzzle(25, 0, 24);
    abc_rules(*empty);
    empty->status();
    return empty;
  }();
  Model puzzle(static_cast<Puzzle*>(rules->clone()));
  abc_clues(*puzzle, masks);
  return puzzle;
}

static Model queens(const Numbers& size) {
  const int n = size[0];
  auto puzzle = std::make_unique<Puzzle>(n, 0, n - 1);
  distinct(*puzzle, puzzle->vars, IPL_VAL);
  for (int slope : {1, -1}) distinct(*puzzle, IntArgs::create(n, 0, slope), puzzle->vars, IPL_VAL);
  branch(*puzzle, puzzle->vars, INT_VAR_SIZE_MIN(), INT_VAL_MIN());
  return puzzle;
}

static Model sudoku(const Numbers& digits) {
  auto puzzle = std::make_unique<Puzzle>(81, 1, 9);
  for (int cell = 0; cell < 81; cell++)
    if (digits[cell] != 0) rel(*puzzle, puzzle->vars[cell], IRT_EQ, digits[cell]);
  for (int unit = 0; unit < 9; unit++) {
    IntVarArgs row(9), column(9), box(9);
    for (int at = 0; at < 9; at++) {
      row[at] = puzzle->vars[9 * unit + at];
      column[at] = puzzle->vars[9 * at + unit];
      box[at] = puzzle->vars[unit / 3 * 27 + unit % 3 * 3 + at / 3 * 9 + at % 3];
    }
    for (const IntVarArgs* cells : {&row, &column, &box}) distinct(*puzzle, *cells, IPL_DOM);
  }
  branch(*puzzle, puzzle->vars, INT_VAR_AFC_SIZE_MAX(), INT_VAL_MIN());
  return puzzle;
}

// Adds the nodes that branch to `expanded`. Gecode also counts failures and solutions as nodes.
static long count_solutions(Model puzzle, long& expanded) {
  Search::Options options;
  options.c_d = 1;
  options.clone = false;
  if (puzzle->status() == SS_FAILED) return 0;
  DFS<Puzzle> search(puzzle.release(), options);
  long count = 0;
  while (Model(search.next())) count++;
  expanded += search.statistics().node - search.statistics().fail - count;
  return count;
}

int main(int argc, char** argv) {
  const std::map<std::string, std::function<Model(const Numbers&)>> models = {
      {"abc-path", abc_path},
      {"abc-path-cloned", abc_path_cloned},
      {"queens", queens},
      {"sudoku", sudoku}};
  if (argc != 2 || models.count(argv[1]) == 0) return 2;
  const auto& build = models.at(argv[1]);

  std::vector<Numbers> instances;
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream numbers(line);
    instances.emplace_back(std::istream_iterator<int>(numbers), std::istream_iterator<int>());
  }

  std::vector<long> counts(instances.size());
  auto best = std::chrono::duration<double>::max();
  long expanded = 0;
  for (int run = 0; run < 2; run++) {
    expanded = 0;
    const auto started = std::chrono::steady_clock::now();
    for (size_t at = 0; at < instances.size(); at++)
      counts[at] = count_solutions(build(instances[at]), expanded);
    best = std::min<std::chrono::duration<double>>(best, std::chrono::steady_clock::now() - started);
  }
  std::cout << best.count() << '\n' << expanded << '\n';
  for (long count : counts) std::cout << count << '\n';
}

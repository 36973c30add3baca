// A first pass hashes each strand, and those that both runs have drop out. The rest are paired in order and
// read again, side by side.
#include "diff.hpp"

#include <fmt/format.h>

#include <ocltst/trace/reader/spelling.hpp>

#include "data_diff.hpp"

namespace ocltst::trace {
namespace {

using Paths = std::array<std::filesystem::path, 2>;
using StrandPair = std::array<std::optional<size_t>, 2>;

StrandReader& read_whole(StrandReader& reader, Remarks& remarks) {
  while (reader.next()) continue;
  remarks.add_ending(reader.reader());
  return reader;
}

std::vector<size_t> unmatched(const std::vector<Strand>& own, const std::vector<Strand>& other,
                              bool callbacks) {
  std::unordered_map<uint64_t, int64_t> matches;
  for (const Strand& strand : other) ++matches[strand.hash];
  std::vector<size_t> left_over;
  for (size_t index = 0; index < own.size(); ++index) {
    const Strand& strand = own[index];
    if (strand.first_call != 0 && strand.is_callback == callbacks && --matches[strand.hash] < 0)
      left_over.push_back(index);
  }
  return left_over;
}

std::string line_of(const Call& call) {
  std::string line = fmt::format("{:>6} t{:<3} ", call.number, call.thread);
  Spelling().inputs(line, call);
  if (!call.is_callback) Spelling().outcome(line, call);
  return line + "\n";
}

// Texts are cut in a call's line, so the place where they part is shown as well.
std::string first_differing_lines(const Value& one, const Value& other) {
  for (size_t index = 0; index < std::min(one.items.size(), other.items.size()); ++index) {
    if (auto lines = first_differing_lines(one.items[index], other.items[index]); !lines.empty())
      return lines;
  }
  constexpr size_t margin = 60;
  if (one.kind != Value::Kind::text || other.kind != one.kind || one.text == other.text) return "";
  const size_t at = std::ranges::mismatch(one.text, other.text).in1 - one.text.begin();
  if (at < margin && one.text.find('\n') == std::string::npos) return "";
  const std::string_view before = std::string_view(one.text).substr(0, at);
  const size_t start = std::max(before.rfind('\n') + 1, at - std::min(at, margin));
  std::string lines = fmt::format("  in line {} of the text:\n", std::ranges::count(before, '\n') + 1);
  for (const Value* side : {&one, &other}) {
    const std::string_view rest = std::string_view(side->text).substr(start, 2 * margin);
    append_printable(lines += side == &one ? "<   " : ">   ", rest.substr(0, rest.find('\n')));
    lines += '\n';
  }
  return lines;
}

std::string what_differs(const StrandCall& one, const StrandCall& other) {
  const api::Function& function = *one.call->function;
  if (function.signature != other.call->function->signature) return "";
  std::vector<std::string> names;
  std::string lines;
  const bool results_differ = result_name(*one.call) != result_name(*other.call) ||
                              one.call->returned.kind != other.call->returned.kind;
  if (results_differ) names.emplace_back("the result");
  for (size_t position = 0; position < function.parameters.size(); ++position) {
    if (one.arguments[position] == other.arguments[position]) continue;
    append_printable(names.emplace_back(), function.parameters[position].name);
    lines += first_differing_lines(one.call->arguments[position], other.call->arguments[position]);
  }
  return names.empty() ? "" : fmt::format("  differs in: {}\n{}", fmt::join(names, ", "), lines);
}

Parting find_parting(const Paths& paths, const StrandPair& pair, bool is_callback, const Filter& filter) {
  constexpr size_t context_calls = 3;
  std::array filters{filter, filter};
  std::array<StrandReader, 2> readers{{{paths[0], filters[0]}, {paths[1], filters[1]}}};
  const auto next = [&](size_t side) {
    std::optional<StrandCall> call;
    while (pair[side] && (call = readers[side].next()) && call->strand != pair[side]) continue;
    return call;
  };
  std::deque<Call> before;
  std::array calls{next(0), next(1)};
  for (; calls[0] && calls[1] && calls[0]->hash == calls[1]->hash; calls = {next(0), next(1)}) {
    before.push_back(*calls[0]->call);
    if (before.size() > context_calls) before.pop_front();
  }
  Parting parting;
  for (const Call& call : before) parting.text += "  " + line_of(call);
  for (const size_t side : {0, 1}) {
    parting.text += side == 0 ? "< " : "> ";
    if (calls[side]) {
      parting.text += line_of(*calls[side]->call);
      parting.call = std::min(parting.call, calls[side]->call->number);
    } else {
      parting.text += fmt::format("{:12}({})\n", "",
                                  pair[side]    ? "no more calls"
                                  : is_callback ? "no such callback"
                                                : "no such thread");
    }
  }
  if (calls[0] && calls[1]) parting.text += what_differs(*calls[0], *calls[1]);
  return parting;
}

// Empty if the files agree.
std::string difference_of(const Paths& paths, Filter& filter, Remarks& remarks) {
  constexpr size_t most_pairs_read = 8;  // Of each kind. Each costs a pass over both files.
  StrandReader one(paths[0], filter);
  const auto& first = read_whole(one, remarks).strands();
  StrandReader other(paths[1], filter);
  const auto& second = read_whole(other, remarks).strands();
  Parting earliest;
  if (one.is_capture() && other.is_capture()) earliest = find_data_parting(one, other);
  if (one.is_capture() != other.is_capture())
    remarks.lines.push_back(paths[one.is_capture() ? 1 : 0].string() +
                            " holds no data, so only calls are compared");
  size_t count = 0;
  for (const bool callbacks : {false, true}) {
    const std::array sides{unmatched(first, second, callbacks), unmatched(second, first, callbacks)};
    const size_t pairs = std::max(sides[0].size(), sides[1].size());
    count += pairs;
    for (size_t index = 0; index < std::min(pairs, most_pairs_read); ++index) {
      const auto at = [&](size_t side) {
        return index < sides[side].size() ? std::optional(sides[side][index]) : std::nullopt;
      };
      Parting parting = find_parting(paths, {at(0), at(1)}, callbacks, filter);
      if (parting.call < earliest.call) earliest = std::move(parting);
    }
  }
  if (count > 1) earliest.text += fmt::format("  other threads or callbacks that differ: {}\n", count - 1);
  return earliest.text;
}

}  // namespace

bool print_difference(const std::filesystem::path& first, const std::filesystem::path& second, Filter& filter,
                      Remarks& remarks) {
  const std::array sides{find_traces(first, remarks), find_traces(second, remarks)};
  // Files are paired by their sub-test's folder and their place in it; or as they are, if there are just two.
  const bool is_one_pair = sides[0].size() == 1 && sides[1].size() == 1;
  std::map<std::pair<std::filesystem::path, size_t>, Paths> pairs;
  for (const size_t side : {0, 1}) {
    std::map<std::filesystem::path, size_t> counts;
    for (const TraceFile& file : sides[side]) {
      const auto subfolder = is_one_pair ? "" : file.subfolder;
      pairs[{subfolder, counts[subfolder]++}][side] = file.path;
    }
  }
  Output output;
  size_t differing = 0;
  for (const auto& [place, paths] : pairs) {
    const bool has_both = !paths[0].empty() && !paths[1].empty();
    const std::string difference = has_both ? difference_of(paths, filter, remarks) : "";
    if (has_both && difference.empty()) continue;
    ++differing;
    append_printable(output.text += "--- ", paths[0].empty() ? "(no such trace)" : paths[0].string());
    append_printable(output.text += "\n+++ ", paths[1].empty() ? "(no such trace)" : paths[1].string());
    output.text += "\n" + difference;
    output.flush();
  }
  filter.refuse_unknown_names();
  if (pairs.size() > 1) output.text += fmt::format("{} of {} traces differ\n", differing, pairs.size());
  if (pairs.size() == 1 && differing == 0) output.text += "The traces agree\n";
  output.flush();
  return differing > 0;
}

}  // namespace ocltst::trace

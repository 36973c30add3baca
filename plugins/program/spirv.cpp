#include "spirv.hpp"

#include <fmt/core.h>

#include <map>
#include <optional>
#include <set>
#include <span>
#include <stdexcept>

#include <ocltst/base/text.hpp>
#include <ocltst/sdk/element.hpp>
#include <ocltst/sdk/embedded.hpp>

namespace spirv {
namespace {

using Words = std::vector<uint32_t>;
using Tokens = std::vector<std::string_view>;
using ocltst::base::pieces;

// The lines that are not blank or comments. A string holds no space and no semicolon.
std::vector<Tokens> lines_of(std::string_view text) {
  std::vector<Tokens> lines;
  for (const std::string_view line : pieces(text, "\n")) {
    if (Tokens tokens = pieces(line.substr(0, line.find(';')), " "); !tokens.empty())
      lines.push_back(std::move(tokens));
  }
  return lines;
}

uint64_t number_of(std::string_view name) {
  static const auto numbers = [] {
    std::map<std::string_view, uint32_t> table;
    for (const Tokens& line : lines_of(ocltst::embedded_file("spirv_names.txt"))) {
      for (size_t i = 0; i < line.size(); i += 2)
        table[line[i]] = ocltst::base::number_in<uint32_t>(line.at(i + 1)).value();
    }
    return table;
  }();
  if (const auto literal = ocltst::base::integer_in<uint64_t>(name)) return *literal;
  const auto found = numbers.find(name);
  if (found == numbers.end()) throw std::invalid_argument(fmt::format("unknown in SPIR-V: {}", name));
  return found->second;
}

void append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

// The specification's "Logical Layout of a Module".
enum Section {
  kCapabilities,
  kExtensions,
  kImports,
  kMemoryModel,
  kEntryPoints,
  kExecutionModes,
  kSources,
  kNames,
  kProcesses,
  kAnnotations,
  kGlobals,
  kDeclarations,
  kDefinitions,
  kSectionCount,
};

// Nothing for what belongs in a function.
std::optional<Section> section_of(std::string_view op) {
  // clang-format off
  constexpr std::pair<std::string_view, Section> kByPrefix[] = {
      {"OpCapability", kCapabilities}, {"OpExtension", kExtensions}, {"OpExtInstImport", kImports},
      {"OpMemoryModel", kMemoryModel}, {"OpEntryPoint", kEntryPoints}, {"OpExecutionMode", kExecutionModes},
      {"OpString", kSources}, {"OpSource", kSources}, {"OpName", kNames}, {"OpMemberName", kNames},
      {"OpModuleProcessed", kProcesses}, {"OpDecorat", kAnnotations}, {"OpMemberDecorate", kAnnotations},
      {"OpGroupDecorate", kAnnotations}, {"OpType", kGlobals}, {"OpConstant", kGlobals},
      {"OpSpecConstant", kGlobals}};
  // clang-format on
  for (const auto& [prefix, place] : kByPrefix) {
    if (op.starts_with(prefix)) return place;
  }
  return std::nullopt;
}

bool has_result_type(std::string_view op) {
  return !op.starts_with("OpType") && op != "OpLabel" && op != "OpExtInstImport" && op != "OpString" &&
         op != "OpDecorationGroup";
}

// The rest of "%NAME = ", for an id that needs no declaration. More lines may follow it.

std::string scalar_declaration(ocltst::ElementType type) {
  const char* kind = type.is_float() ? "Float" : "Int";
  return fmt::format("OpType{} {} {}\n{}", kind, type.bits(), type.is_float() ? "" : "0",
                     type.bits() == 32 ? "" : fmt::format("OpCapability {}{}", kind, type.bits()));
}

std::string vector_declaration(std::string_view lane, size_t lanes) {
  return fmt::format("OpTypeVector %{} {}\n{}", lane, lanes, lanes > 4 ? "OpCapability Vector16" : "");
}

std::string constant_declaration(ocltst::ElementType type, std::string_view bits) {
  std::string lanes;
  for (size_t i = 0; i < type.lanes; ++i) lanes += fmt::format(" %{}_{}", type.lane().name(), bits);
  return type.lanes > 1 ? fmt::format("OpConstantComposite %{}{}", type.name(), lanes)
                        : fmt::format("OpConstant %{} {}", type.name(), bits);
}

std::string built_in_declaration(std::string_view name) {
  const bool is_uint = name.starts_with("Subgroup") || name == "WorkDim";
  const bool is_linear = name == "GlobalLinearId" || name == "LocalInvocationIndex";
  return fmt::format(
      "OpVariable %input_{1} Input\nOpDecorate %{0} BuiltIn {0}\nOpDecorate %{0} Constant\n"
      "OpDecorate %{0} LinkageAttributes \"__spirv_BuiltIn{0}\" Import",
      name,
      is_uint     ? "uint"
      : is_linear ? "size_t"
                  : "size_t3");
}

std::string declaration_of(std::string_view name) {
  static const std::map<std::string_view, const char*> storage_classes{
      {"global", "CrossWorkgroup"}, {"constant", "UniformConstant"}, {"local", "Workgroup"},
      {"private", "Function"},      {"generic", "Generic"},          {"input", "Input"}};
  const std::string_view head = name.substr(0, name.find('_'));
  const std::string_view tail = name.substr(std::min(head.size() + 1, name.size()));
  if (storage_classes.contains(head))
    return fmt::format("OpTypePointer {} %{}", storage_classes.at(head), tail);
  if (const auto type = ocltst::ElementType::named(head)) {
    if (!tail.empty()) return constant_declaration(*type, tail);
    return type->lanes > 1 ? vector_declaration(type->lane().name(), type->lanes) : scalar_declaration(*type);
  }
  if (name == "void") return "OpTypeVoid";
  if (name == "bool") return "OpTypeBool";
  if (name.starts_with("bool")) return vector_declaration("bool", number_of(name.substr(4)));
  if (name == "std") return "OpExtInstImport \"OpenCL.std\"";
  return built_in_declaration(name);
}

class Assembler {
 public:
  Assembler(uint32_t minor, uint32_t address_bits) : minor_(minor), wide_(address_bits == 64) {
    add(
        fmt::format("OpCapability Addresses\nOpCapability Linkage\nOpCapability Kernel\n"
                    "OpMemoryModel Physical{} OpenCL",
                    address_bits));
  }

  void add(std::string_view part) {
    const auto lines = lines_of(part);
    for (const Tokens& line : lines) {
      if (line[0].starts_with('%')) ids_[std::string(line[0].substr(1))] = bound_++;
    }
    for (const Tokens& line : lines) add_line(line);
  }

  Words finish() {
    constexpr uint32_t kMagicNumber = 0x07230203;
    for (Words& entry_point : entry_points_) {
      append(entry_point, interface_);
      entry_point[0] += interface_.size() << 16;
      append(sections_[kEntryPoints], entry_point);
    }
    Words words{kMagicNumber, 1 << 16 | minor_ << 8, 0, bound_, 0};
    for (const Words& each : sections_) append(words, each);
    return words;
  }

 private:
  // Its variables must open its first block.
  struct Function {
    Words to_first_label, variables, rest;
    bool has_body = false;
  };

  void add_line(std::span<const std::string_view> line) {
    const bool has_result = line[0].starts_with('%');
    std::string_view op = line[has_result ? 2 : 0];
    if (op == "OpSizeConvert") op = wide_ ? "OpUConvert" : "OpCopyObject";
    Tokens operands(line.begin() + (has_result ? 3 : 1), line.end());
    if (has_result) operands.insert(operands.begin() + has_result_type(op), line[0]);

    Words words{uint32_t(number_of(op))};
    for (const std::string_view operand : operands) add_operand(words, operand);
    if ((op == "OpConstant" || op == "OpSpecConstant") && wide_types_.contains(words[1]))
      words.push_back(number_of(operands.back()) >> 32);
    if ((op == "OpTypeInt" || op == "OpTypeFloat") && words[2] == 64) wide_types_.insert(words[1]);
    words[0] |= words.size() << 16;
    op == "OpVariable" ? place_variable(operands[2], words) : place(op, words);
  }

  // A string fills words from their low bytes on, and ends with a zero byte.
  void add_operand(Words& words, std::string_view token) {
    if (token.starts_with('%')) return words.push_back(id_of(token.substr(1)));
    if (!token.starts_with('"')) {
      words.push_back(0);
      for (const std::string_view flag : pieces(token, "|")) words.back() |= number_of(flag);
      return;
    }
    const std::string_view text = token.substr(1, token.size() - 2);
    const size_t first = words.size();
    words.resize(first + text.size() / 4 + 1);
    for (size_t i = 0; i < text.size(); ++i) words[first + i / 4] |= uint32_t(text[i]) << i % 4 * 8;
  }

  uint32_t id_of(std::string_view written) {
    const std::string name = canonical(written);
    if (!ids_.contains(name)) add(fmt::format("%{} = {}", name, declaration_of(name)));
    return ids_.at(name);
  }

  // A type may be declared only once, and an integer has no sign.
  std::string canonical(std::string_view written) const {
    const std::string sized = ocltst::base::replaced(written, "size_t", wide_ ? "ulong" : "uint");
    std::string name;
    for (const std::string_view word : pieces(sized, "_")) {
      const auto type = ocltst::ElementType::named(word);
      name += fmt::format("{}{}{}", name.empty() ? "" : "_", type && type->is_signed() ? "u" : "", word);
    }
    return name;
  }

  void place_variable(std::string_view storage_class, const Words& words) {
    if (storage_class == "Function") return append(open_.back().variables, words);
    append(sections_[kGlobals], words);
    if (storage_class == "Input" || minor_ >= 4) interface_.push_back(words[2]);
  }

  void place(std::string_view op, const Words& words) {
    const auto section = section_of(op);
    if (section == kEntryPoints) return entry_points_.push_back(words);
    if (section && *section <= kExtensions && !declared_.insert(words).second) return;
    if (section) return append(sections_[*section], words);

    if (op == "OpFunction") open_.emplace_back();
    Function& function = open_.at(open_.size() - 1);
    append(function.has_body ? function.rest : function.to_first_label, words);
    function.has_body = function.has_body || op == "OpLabel";
    if (op != "OpFunctionEnd") return;
    for (const Words& piece : {function.to_first_label, function.variables, function.rest})
      append(sections_[function.has_body ? kDefinitions : kDeclarations], piece);
    open_.pop_back();
  }

  uint32_t minor_;
  bool wide_;
  uint32_t bound_ = 1;
  std::map<std::string, uint32_t> ids_;
  std::set<uint32_t> wide_types_;  // Their constants take two words.
  std::set<Words> declared_;       // Capabilities and extensions.
  std::vector<Words> entry_points_;
  Words interface_;
  std::vector<Function> open_;
  std::array<Words, kSectionCount> sections_;
};

}  // namespace

std::vector<uint32_t> assemble(const std::vector<std::string>& parts, uint32_t minor, uint32_t address_bits) {
  Assembler assembler(minor, address_bits);
  for (const std::string& part : parts) assembler.add(part);
  return assembler.finish();
}

std::string section(std::string_view file_name, std::string_view name) {
  std::string_view text = ocltst::embedded_file(file_name);
  const std::string heading = fmt::format(";; {}\n", name);
  const size_t start = text.find(heading);
  if (start == text.npos) throw std::invalid_argument(fmt::format("{} has no section {}", file_name, name));
  text.remove_prefix(start + heading.size());
  return std::string(text.substr(0, text.find("\n;; ")));
}

}  // namespace spirv

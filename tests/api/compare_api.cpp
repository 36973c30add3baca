// Compares the API table with Khronos's cl.xml: its commands, their parameters, and the values of constants.
#include <fmt/core.h>
#include <pugixml.hpp>

#include <map>
#include <set>

#include <ocltst/api/names.hpp>
#include <ocltst/api/table.hpp>
#include <ocltst/base/text.hpp>

namespace {

using namespace ocltst::api;

// What a C declaration and a row must agree on.
struct Declared {
  size_t width = 0;
  bool is_pointer = false;
  bool is_const = false;
};

class Registry {
 public:
  explicit Registry(pugi::xml_node root) : root_(root) {
    for (const auto type : root.child("types").children("type")) {
      const std::string text = text_of(type);
      if (!text.starts_with("typedef") || type.child("name").empty()) continue;
      aliases_[type.child_value("name")] =
          text.find('*') != std::string::npos ? "*" : type.child_value("type");
    }
  }

  size_t compare_commands() {
    size_t matched = 0;
    for (const auto command : root_.child("commands").children("command")) {
      const std::string name = command.child("proto").child_value("name");
      const Function* row = find_function(name);
      if (row) {
        compare(*row, command);
        ++matched;
      } else if (name.find("D3D1") != std::string::npos || name.find("DX9") != std::string::npos) {
        ++windows_only;
      } else {
        differ(name + " has no row");
      }
    }
    return matched;
  }

  void compare_extensions() {
    for (const Function& row : functions()) {
      const std::string path = fmt::format("extensions/extension[require/command/@name='{}']", row.name);
      const std::string_view listed = root_.select_node(path.c_str()).node().attribute("name").value();
      if (!listed.empty() && listed != row.effects.extension)
        differ(fmt::format("{} is of {}", row.name, listed));
    }
  }

  void compare_constants() {
    std::map<std::string, int64_t, std::less<>> values;
    for (const auto& found : root_.select_nodes("enums/enum")) {
      const auto entry = found.node();
      const auto value = entry.attribute("bitpos").empty()
                             ? ocltst::base::integer_in<int64_t>(entry.attribute("value").value())
                             : int64_t{1} << entry.attribute("bitpos").as_int();
      if (value) values[entry.attribute("name").value()] = *value;
    }
    for (const std::string_view group : constant_groups()) {
      for (const Constant& constant : constants(group)) {
        const auto listed = values.find(constant.name);
        if (listed != values.end() && listed->second != constant.value)
          differ(fmt::format("{} is {}, not {}", constant.name, listed->second, constant.value));
      }
    }
  }

  size_t differences = 0;
  size_t windows_only = 0;

 private:
  static std::string text_of(pugi::xml_node node) {
    std::string text = node.value();
    for (const auto child : node.children()) text += text_of(child);
    return text;
  }

  Declared declared(pugi::xml_node node) const {
    const std::string text = text_of(node);
    const bool is_const = text.starts_with("const ") && std::ranges::count(text, '*') == 1;
    if (text.find_first_of("*[") != std::string::npos) return {sizeof(void*), true, is_const};
    static const std::set<std::string> narrow = {"cl_int", "cl_uint", "int", "unsigned int"};
    std::string type = node.child_value("type");
    while (!narrow.contains(type) && aliases_.contains(type)) type = aliases_.at(type);
    if (type == "void") return {};
    return {narrow.contains(type) ? sizeof(int32_t) : sizeof(void*), type == "*"};
  }

  void compare(const Function& row, pugi::xml_node command) {
    std::vector<Declared> theirs;
    for (const auto parameter : command.children("param")) theirs.push_back(declared(parameter));
    if (theirs.size() != row.parameters.size())
      return differ(
          fmt::format("{} has {} parameters, not {}", row.name, theirs.size(), row.parameters.size()));
    compare(row.name + "'s result", row.result, declared(command.child("proto")));
    for (size_t i = 0; i < theirs.size(); ++i)
      compare(row.name + "'s " + row.parameters[i].name, row.parameters[i], theirs[i]);
  }

  void compare(const std::string& what, const Parameter& ours, const Declared& theirs) {
    const bool is_number =
        (ours.type >= Type::int32 && ours.type <= Type::flags) || ours.type >= Type::sync_point;
    if (ours.width() != theirs.width || (ours.is_indirect() || !is_number) != theirs.is_pointer ||
        (ours.out && theirs.is_const))
      differ(what + " has another type");
  }

  void differ(const std::string& how) {
    fmt::print("{}\n", how);
    ++differences;
  }

  pugi::xml_node root_;
  std::map<std::string, std::string> aliases_;
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("usage: compare_api PATH/cl.xml");
  pugi::xml_document file;
  if (const auto loaded = file.load_file(argv[1]); !loaded)
    throw std::runtime_error(fmt::format("cannot read {}: {}", argv[1], loaded.description()));
  if (file.child("registry").child("commands").empty())
    throw std::runtime_error(fmt::format("{} is no registry: it has no commands", argv[1]));
  Registry registry(file.child("registry"));
  const size_t matched = registry.compare_commands();
  registry.compare_extensions();
  registry.compare_constants();
  fmt::print("{} commands have a row, {} are for Direct3D, {} differences\n", matched, registry.windows_only,
             registry.differences);
  return registry.differences == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}

#include "argument_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include <ocltst/api/icd.hpp>
#include <ocltst/api/names.hpp>
#include <ocltst/api/table.hpp>
#include <ocltst/api/value_types.hpp>
#include <ocltst/api/versions.hpp>

namespace ocltst::hostapi {
namespace {

using api::Parameter;
using api::Type;

constexpr size_t kMostElements = 8;

template <class T>
const T* pointer_in(uint64_t word) {
  return reinterpret_cast<const T*>(word);  // NOLINT(performance-no-int-to-ptr): it was one.
}

uint64_t word_at(uint64_t address, size_t width = sizeof(uint64_t)) {
  uint64_t word = 0;
  std::memcpy(&word, pointer_in<void>(address), width);
  return word;
}

std::string number_text(uint64_t number) {
  if (number > SIZE_MAX - 0x10000)
    return number == SIZE_MAX ? "SIZE_MAX" : fmt::format("SIZE_MAX - {}", ~number);
  return std::to_string(number);
}

std::string noun_of(const Parameter& parameter) {
  constexpr std::array kNouns{"a platform", "a device", "a context", "a queue",  "a memory object",
                              "a program",  "a kernel", "an event",  "a sampler"};
  if (parameter.type != Type::handle) return kNouns.at(static_cast<size_t>(parameter.type));
  std::string noun = fmt::format("a {}", parameter.group);
  std::ranges::replace(noun, '_', ' ');
  return noun;
}

bool is_memory(Type type) { return type == Type::host || type == Type::mapped || type == Type::svm; }

// Whether its length counts elements, and not bytes.
bool is_list(const Parameter& parameter) {
  const Type type = parameter.type;
  const bool is_block = type == Type::bytes || type == Type::kernel_argument || type == Type::host;
  return parameter.is_array() && !parameter.out && (!is_block || parameter.element_sizes);
}

// The parameters of a function, or the members of a struct.
class Speller {
 public:
  Speller(const api::Function& row, std::span<const uint64_t> words, const HandleNames& names,
          std::string prefix, std::vector<ArgumentText>& texts)
      : row_(row), words_(words), names_(names), prefix_(std::move(prefix)), texts_(texts) {}

  void spell_all() {
    for (size_t position = 0; position < words_.size(); ++position)
      spell(row_.parameters[position], position);
  }

 private:
  void spell(const Parameter& parameter, size_t position) {
    const uint64_t word = words_[position];
    const uint64_t count = parameter.length ? words_[*parameter.length] : parameter.fixed_length;
    ArgumentText text{prefix_ + parameter.name, "", {word}};
    text.is_output = parameter.out;
    if (parameter.length && (is_list(parameter) || parameter.type == Type::kernel_argument))
      text.length = prefix_ + row_.parameters[*parameter.length].name;

    if (parameter.is_indirect() && word == 0) {
      text.value = "NULL";
    } else if (parameter.out || (is_list(parameter) && count == 0)) {
      text.value = "<not NULL>";
    } else if (is_list(parameter)) {
      return spell_list(parameter, word, std::min<uint64_t>(count, kMostElements), std::move(text));
    } else if (parameter.type == Type::kernel_argument && count == sizeof(void*)) {
      text.value = kernel_argument_text(word_at(word));
    } else if (word != 0 && spell_members(parameter.type, text.name, word)) {
      return;
    } else {
      text.value = relative_text(position).value_or(value_text(parameter, word));
    }
    texts_.push_back(std::move(text));
  }

  void spell_list(const Parameter& parameter, uint64_t address, size_t count, ArgumentText text) {
    const api::Function* const members = api::row_of(parameter);
    Parameter element{.type = parameter.type, .group = parameter.group};
    const size_t step = parameter.type == Type::structure ? members->struct_size : element.width();
    std::vector<std::string> elements;
    text.words.clear();
    for (size_t i = 0; i < count; ++i, address += step) {
      const uint64_t word = parameter.type == Type::structure ? address : word_at(address, step);
      text.words.push_back(word);
      elements.push_back(value_text(element, word));
      if (members == nullptr || word == 0) continue;
      std::vector<uint64_t> words;
      words.reserve(members->parameters.size());
      for (const Parameter& member : members->parameters)
        words.push_back(word_at(word + member.offset, member.width()));
      const char* const access = parameter.type == Type::structure ? "." : "->";
      Speller(*members, words, names_, fmt::format("{}[{}]{}", text.name, i, access), texts_).spell_all();
    }
    text.value = fmt::format("{{{}}}", fmt::join(elements, ", "));
    texts_.push_back(std::move(text));
  }

  // For the structs of the core API, which have no rows. False for any other type.
  bool spell_members(Type type, const std::string& name, uint64_t address) {
    const auto add = [&](std::string_view member, std::string value) {
      texts_.push_back({fmt::format("{}->{}", name, member), std::move(value), {}});
    };
    if (type == Type::image_format) {
      const auto& format = *pointer_in<cl_image_format>(address);
      add("image_channel_order", api::enum_name("channel_order", format.image_channel_order));
      add("image_channel_data_type", api::enum_name("channel_type", format.image_channel_data_type));
    } else if (type == Type::buffer_region) {
      add("origin", number_text(pointer_in<cl_buffer_region>(address)->origin));
      add("size", number_text(pointer_in<cl_buffer_region>(address)->size));
    } else if (type == Type::image_desc) {
      const auto& shape = *pointer_in<cl_image_desc>(address);
      add("image_type", api::enum_name("mem_object_type", shape.image_type));
      add("image_width", number_text(shape.image_width));
      add("image_height", number_text(shape.image_height));
      add("image_depth", number_text(shape.image_depth));
      add("image_array_size", number_text(shape.image_array_size));
      add("image_row_pitch", number_text(shape.image_row_pitch));
      add("num_mip_levels", number_text(shape.num_mip_levels));
      add("num_samples", number_text(shape.num_samples));
      add("buffer", value_text({.type = Type::mem}, reinterpret_cast<uintptr_t>(shape.buffer)));
    } else {
      return false;
    }
    return true;
  }

  // For the same object as an earlier argument, or an address just after another's.
  std::optional<std::string> relative_text(size_t position) const {
    const Parameter& own = row_.parameters[position];
    for (size_t i = 0; i < words_.size() && words_[position] != 0; ++i) {
      const Parameter& other = row_.parameters[i];
      const uint64_t distance = words_[position] - words_[i];
      if (own.is_handle() && other.type == own.type && i < position && distance == 0) return other.name;
      if (is_memory(own.type) && is_memory(other.type) && distance > 0 && distance < sizeof(cl_long16))
        return fmt::format("{} + {}", other.name, distance);
    }
    return std::nullopt;
  }

  std::string kernel_argument_text(uint64_t word) const {
    if (word == 0) return "&0";
    return names_.contains(word) ? fmt::format("&<{}>", names_.at(word)) : "<not NULL>";
  }

  std::string value_text(const Parameter& parameter, uint64_t word) const {
    switch (parameter.type) {
      case Type::int32:
      case Type::status:
        return std::to_string(static_cast<int32_t>(word));
      case Type::uint32:
      case Type::uint64:
      case Type::size:
      case Type::sync_point:
        return number_text(word);
      case Type::boolean:
      case Type::blocking:
        return word != 0 ? "CL_TRUE" : "CL_FALSE";
      case Type::enumeration:
        return api::enum_name(parameter.group, static_cast<int64_t>(word));
      case Type::flags:
        return api::flags_name(parameter.group, word);
      default:
        return word == 0 ? "NULL" : address_text(parameter, word);
    }
  }

  std::string address_text(const Parameter& parameter, uint64_t address) const {
    if (names_.contains(address)) return fmt::format("<{}>", names_.at(address));
    if (parameter.is_handle()) return fmt::format("<{}>", noun_of(parameter));
    if (parameter.type == Type::string) return fmt::format("{:.60?}", pointer_in<char>(address));
    if (parameter.type == Type::properties) return properties_text(parameter.group, address);
    if (is_memory(parameter.type) && address % sizeof(cl_uint) != 0)
      return fmt::format("<a valid pointer> + {}", address % sizeof(cl_uint));
    return "<not NULL>";
  }

  std::string properties_text(std::string_view group, uint64_t address) const {
    std::vector<std::string> elements;
    for (const auto* next = pointer_in<uint64_t>(address);
         *next != 0 && elements.size() < 2 * kMostElements;) {
      const auto key = static_cast<int64_t>(*next++);
      elements.push_back(api::enum_name(group, key));
      if (const auto end = api::end_of_values(key)) {
        while (*next != *end) elements.push_back(std::to_string(static_cast<int64_t>(*next++)));
        elements.push_back(std::to_string(*next++));
        continue;
      }
      const api::ValueType type = api::value_type(key).value_or(api::ValueType{Type::uint64, ""});
      elements.push_back(value_text({.type = type.type, .group = std::string(type.group)}, *next++));
    }
    elements.emplace_back("0");
    return fmt::format("{{{}}}", fmt::join(elements, ", "));
  }

  const api::Function& row_;
  std::span<const uint64_t> words_;
  const HandleNames& names_;
  std::string prefix_;
  std::vector<ArgumentText>& texts_;
};

}  // namespace

std::vector<ArgumentText> spell_arguments(std::string_view function, std::span<const uint64_t> words,
                                          const HandleNames& names) {
  if (const api::Function* const latest = api::find_function(function)) {
    for (const api::Function* row : api::versions_of(*latest)) {
      if (row->parameters.size() != words.size()) continue;
      std::vector<ArgumentText> texts;
      Speller(*row, words, names, "", texts).spell_all();
      return texts;
    }
  }
  throw std::logic_error(fmt::format("the API table has no {} with {} parameters", function, words.size()));
}

}  // namespace ocltst::hostapi

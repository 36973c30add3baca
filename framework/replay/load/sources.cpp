// Gives a program the source that has its headers in it.
#include <fmt/core.h>

#include <ocltst/replay/script/kernels.hpp>

#include "loader.hpp"

namespace ocltst::replay {

void Loader::use_whole_source(Step& build) {
  const auto found = sources_.find(build.operands[0].index);
  if (found == sources_.end()) return;
  Source& source = found->second;
  const bool was_built = std::exchange(source.is_built, true);
  Index data = current_.attached.whole_source;
  if (data == none) return;
  Step& creation = script_.steps[source.creation];
  const auto text_operand = [&](Index index) { return Operand{.kind = Operand::Kind::text, .index = index}; };
  // Each build of one program may find other headers. A macro then picks its text.
  const auto [variant, is_new] = source.macros.try_emplace(script_.bytes_of(data));
  if (is_new && was_built) {
    variant->second = fmt::format("OCLTST_BUILD_{}", build.number);
    data = operands_.add_data(
        {.bytes = fmt::format("#ifdef {}\n#line 1\n{}\n\n#else\n#line 1\n{}\n\n#endif\n", variant->second,
                              variant->first, source_given_to(script_, creation).value_or(""))});
    if (script_.size_of(data) >= trace::max_argument_size) throw Unreplayable("its headers are too large");
  }
  if (is_new) {
    const api::Parameter& strings =
        creation.function->parameters[*creation.function->position_of(Part::source)];
    *creation.operand(Part::source) = array_operand("const char*[]", {text_operand(data)});
    creation.operands[*strings.length] = number_operand(1);
    if (strings.element_sizes) creation.operands[*strings.element_sizes] = number_operand(0, "NULL");
  }
  if (variant->second.empty()) return;
  Operand& options = *build.operand(Part::options);
  options = text_operand(operands_.add_data({.bytes = text_of(script_, &options) + " -D" + variant->second}));
}

}  // namespace ocltst::replay

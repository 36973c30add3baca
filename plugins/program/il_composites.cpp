// SPIR-V's "Composite Instructions" and "Constant-Creation Instructions".
#include <bit>

#include "snippet_test.hpp"

namespace {

Snippet select_of(const char* label, const char* type) {
  return {label, "select_composite", [](Inputs in) { return gap_between(in.x, in.y); }, type, 4};
}

class IlComposite : public SnippetTest {
 public:
  IlComposite() : SnippetTest("composites.spvasm", rows()) {}

  static std::vector<Snippet> rows() {
    return {
        {"construct", "construct", x_minus_y},
        {"insert", "insert", x_minus_y, "OpTypeStruct %uint %uint"},
        {"insert_into_nested_vector", "insert", x_minus_y, "OpTypeVector %uint 2"},
        {"constants", "constants", [](Inputs in) { return in.x + 30; }},
        {"vector_from_vectors", "vector_from_vectors",
         [](Inputs in) { return in.y % 8 == 1 || in.y % 8 == 6 ? in.x : in.y % 8; }},
        {"vector_shuffle", "vector_shuffle", [](Inputs in) { return std::array{in.y, in.x, 12U}[in.y % 3]; }},
        {"insert_dynamic", "insert_dynamic", [](Inputs in) { return in.x % 16 == in.y % 16 ? in.x : 77; }},
        {"bitcast_lanes", "bitcast_lanes", [](Inputs in) { return std::rotr(in.x, 8); }},
        {"copy_logical", "copy_logical", x_minus_y, "", 4},
        select_of("select_struct", "OpTypeStruct %uint %uint"),
        select_of("select_array", "OpTypeArray %uint %uint_2"),
        select_of("select_vector", "OpTypeVector %uint 2"),
    };
  }
};
OCLTST_TEST(IlComposite,
            .rule =
                "SPIR-V environment, section 2.1: composite instructions and composite constants have the "
                "meaning that SPIR-V gives them, at any depth of structs, arrays and vectors.");

}  // namespace

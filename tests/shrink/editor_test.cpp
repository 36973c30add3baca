// The edits that shrinking makes to a kernel's source.
#include <gmock/gmock.h>

#include <ocltst/reduce/editor/answer.hpp>

namespace ocltst::reduce {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;
using Job = EditorRequest::Job;

EditorAnswer ask(EditorRequest request) {
  request.arguments = {"-x", "cl", "--target=spir64", "-cl-std=CL1.2"};
  request.kernel = "k";
  return answer_to(request);
}

std::string kernel_with(const std::string& body) {
  return "kernel void k(global int* o, int n) {" + body + "}";
}

Draft draft_of(const std::string& source, bool tidies = false) {
  return ask({.text = source, .tidies = tidies}).draft;
}

std::string on_one_line(const Draft& draft) {
  std::string line;
  for (const char letter : text_of(draft.tokens)) {
    const bool is_blank = letter == ' ' || letter == '\n';
    if (!is_blank || !line.ends_with(' ')) line += is_blank ? ' ' : letter;
  }
  return line;
}

std::string tidied(const std::string& source) { return on_one_line(draft_of(source, true)); }

// What each edit of that kind leaves, or "refused".
std::vector<std::string> results_of(const std::string& kind, const std::string& source) {
  const Draft draft = draft_of(source);
  EXPECT_EQ(draft.error, "");
  std::vector<std::string> results;
  for (const Edit& edit :
       ask({.job = Job::list, .draft = draft, .values = {{draft.parameters.back().id, {"-", "5"}}}}).edits) {
    if (!edit.key.starts_with(kind)) continue;
    const EditorAnswer answer = ask({.job = Job::edit, .draft = draft, .edits = {edit}, .tidies = true});
    results.push_back(answer.refused.empty() ? on_one_line(answer.draft) : "refused");
  }
  return results;
}

auto leaves(const std::string& text) { return Contains(HasSubstr(text)); }

TEST(Tidying, DropsWhatTheKernelDoesNotReachEvenIfThatHasErrors) {
  const Draft draft = draft_of(
      "typedef struct { int a; } Unused; enum { one = 1 }; int broken(void) { return nothing; }"
      "int used(int x) { return x + one; } kernel void other(global int* o) { *o = broken(); }" +
          kernel_with("*o = used(n);"),
      true);
  EXPECT_EQ(draft.error, "");
  EXPECT_THAT(on_one_line(draft), AllOf(HasSubstr("one = 1"), HasSubstr("int used"), Not(HasSubstr("Unused")),
                                        Not(HasSubstr("broken")), Not(HasSubstr("other"))));
}

TEST(Tidying, DropsVariablesAndParametersThatReachNoOutput) {
  const Draft draft = draft_of(kernel_with("int a = n, b = 2, c = 3; a += c; c = a; *o = b;"), true);
  EXPECT_THAT(on_one_line(draft), HasSubstr("o) { int b = 2; * o = b; }"));
  EXPECT_EQ(draft.parameters.size(), 1);
}

TEST(Tidying, KeepsEveryEffect) {
  EXPECT_THAT(tidied("void set(int* p) { *p = 3; }" +
                     kernel_with("int a = atomic_inc(o); int b = 0; set(&b); int c = 1; int* p = &c; *p = n;"
                                 "barrier(CLK_LOCAL_MEM_FENCE); if (n) return; o[1] = b + c;")),
              AllOf(HasSubstr("atomic_inc"), HasSubstr("set(& b)"), HasSubstr("* p = n"),
                    HasSubstr("barrier"), HasSubstr("if (n) return;")));
}

TEST(Tidying, FoldsConstantsAndDecidedBranches) {
  EXPECT_THAT(tidied(kernel_with("if (2 > 3) *o = 1; else { o[2 * 4] = (n * 1 + 0); }")),
              HasSubstr("{ o[8] = n; }"));
  EXPECT_THAT(tidied(kernel_with("o[1UL] = fmax(n * 0.5f * 1.0f, 2.0f * -1);")),
              HasSubstr("o[1] = fmax(n * 0.5f, - 2.0f);"));
}

TEST(Tidying, KeepsTheNamesOfFlags) {
  const std::string barrier = "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);";
  EXPECT_THAT(tidied(kernel_with(barrier)), HasSubstr(barrier));
  EXPECT_THAT(results_of("constant", kernel_with(barrier)), ::testing::IsEmpty());
}

TEST(Tidying, KeepsTheBracketsThatMatter) {
  EXPECT_THAT(tidied(kernel_with("if (n) { if (*o) *o = (n + 1) * (n); } else { *o = ((int2)(n, 2)).y; }")),
              HasSubstr("{ if (* o) * o = (n + 1) * n; } else * o = ((int2)(n, 2)).y;"));
}

TEST(Tidying, LeavesNoLaneUnset) {
  EXPECT_THAT(tidied(kernel_with("local int2 l; int2 a, b[2]; a.x = n; b[n] = a; l = b[1]; *o = l.y;")),
              HasSubstr("local int2 l; int2 a = 0, b[2] = { 0 };"));
}

TEST(Edits, CutAndUnwrapStatements) {
  EXPECT_THAT(results_of("cut", kernel_with("o[0] = 1; o[1] = n;")),
              AllOf(leaves("{ o[0] = 1; }"), leaves("{ o[1] = n; }")));
  const std::string choice = kernel_with("if (n) *o = 1; else *o = 2;");
  EXPECT_THAT(results_of("then", choice), leaves("{ * o = 1; }"));
  EXPECT_THAT(results_of("else", choice), leaves("{ * o = 2; }"));
  EXPECT_THAT(results_of("once", kernel_with("for (int i = 3; i < n; ++i) o[i] = 1;")),
              leaves("{ int i = 3; o[i] = 1; }"));
  EXPECT_THAT(results_of("case", kernel_with("switch (n) { case 1: *o = 1; break; default: *o = 2; }")),
              AllOf(leaves("{ * o = 1; }"), leaves("{ * o = 2; }")));
}

TEST(Edits, PutOperandsAndConstantsForExpressions) {
  const std::string source = kernel_with("*o = abs(((int2)(n, 2)).x) ^ o[1];");
  EXPECT_THAT(results_of("operand", source), AllOf(leaves("* o = o[1];"), leaves("* o = abs(n) ^ o[1];")));
  EXPECT_THAT(results_of("constant", source), leaves("* o = 1"));
}

TEST(Edits, InlineFunctionsWithoutClashesOfNames) {
  EXPECT_THAT(
      results_of("inline", "int twice(int n) { n *= 2; return n + 1; }" + kernel_with("*o = n * twice(3);")),
      leaves("{ int n_2 = 3; n_2 *= 2; * o = n * (n_2 + 1); }"));
}

TEST(Edits, InlineVariablesArgumentsAndTypes) {
  EXPECT_THAT(results_of("inline", kernel_with("char c = n + 1; *o = c * 2;")),
              leaves("* o = (char)(n + 1) * 2;"));
  EXPECT_THAT(results_of("declare", kernel_with("int a = n; a = abs(a); *o = a;")),
              leaves("{ int a = abs(n);"));
  EXPECT_THAT(results_of("forward", kernel_with("local int a[2]; a[1] = n; *o = abs(a[1]);")),
              leaves("{ * o = abs(n); }"));
  EXPECT_THAT(results_of("argument", kernel_with("*o = 3 - n;")), leaves("o) { * o = 8; }"));
  EXPECT_THAT(results_of("typedef", "typedef float2 Pair;" + kernel_with("Pair p = n; *o = p.x;")),
              leaves("{ float2 p = n;"));
}

TEST(Edits, TakeLanesAndCastsOfPointers) {
  EXPECT_THAT(results_of("lanes", kernel_with("*o = any(convert_int8_sat((float8)n));")),
              AllOf(leaves("convert_int_sat((float) n)"), leaves("convert_int2_sat((float2)")));
  EXPECT_THAT(results_of("retype", kernel_with("*(global float*)o = n;")),
              leaves("(global float * o, int n) { * o = n; }"));
}

TEST(Edits, LeaveALoopItsEnd) {
  const std::string source = kernel_with("int i = 0; while (i < n) { o[i] = 1; ++i; }");
  for (const char* kind : {"cut", "constant", "operand"}) {
    for (const std::string& result : results_of(kind, source)) {
      if (result.find("while") == std::string::npos) continue;
      EXPECT_THAT(result, AllOf(HasSubstr("++ i"), HasSubstr("(i <")));
    }
  }
  EXPECT_THAT(results_of("constant", source), leaves("while (i < 1)"));
}

TEST(Edits, ThatClangFindsUndefinedAreRefused) {
  EXPECT_THAT(results_of("cut", kernel_with("int a; a = n; *o = a;")), Contains("refused"));
  EXPECT_THAT(results_of("constant", kernel_with("*o = 7 / n;")),
              AllOf(Contains("refused"), Not(leaves("/ 0"))));
}

TEST(Edits, AroundOneThatIsRefusedAreMade) {
  const Draft draft = draft_of(kernel_with("int a; o[1] = 1; a = n; o[2] = 2; *o = a;"));
  std::vector<Edit> edits = ask({.job = Job::list, .draft = draft}).edits;
  std::erase_if(edits, [&](const Edit& edit) {
    return !edit.key.starts_with("cut") || draft.tokens[edit.splices[0].range.begin].text == "*";
  });
  const EditorAnswer answer = ask({.job = Job::edit, .draft = draft, .edits = edits});
  EXPECT_EQ(answer.refused.size(), 1);
  EXPECT_THAT(on_one_line(answer.draft), HasSubstr("{ int a; a = n; * o = a; }"));
}

TEST(Guards, StandWhereverTheyCanBeBuilt) {
  const Draft draft = draft_of(
      "enum { size = 2 };" +
      kernel_with("constant int table[] = {size + 1}; int a[size * 2] = {n - 1}; float4 f = as_float(n + 1);"
                  "switch (n) { case size + 1: o[n * 2] += a[0] / table[n]; }"
                  "o[1] = convert_int4(clamp(f, 0, 1)).x + mad24(n, n, n); o[2] = f.x; o[3] = (o + n) - o;"));
  ASSERT_EQ(draft.error, "");
  EXPECT_EQ(draft_of(draft.guarded).error, "");
  for (const char* guard : {"add_int", "subtract_int", "multiply_int", "divisor_int", "clamp_float4",
                            "mad24_int", "fits_int_float4", "fits_int_float("})
    EXPECT_THAT(draft.guarded, HasSubstr(guard));
}

}  // namespace
}  // namespace ocltst::reduce

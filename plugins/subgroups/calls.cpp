// Which functions are called in which types, shapes and circumstances.
#include "call_test.hpp"

namespace {

using namespace clc;

using Types = std::vector<Type>;

const Types kOneType{kUint};
const Types kCoreTypes{kUint, kInt, kUlong, kLong, kHalf, kFloat, kDouble};
const Types kScalarTypes{kUint, kInt, kUlong, kLong, kHalf, kFloat, kDouble, kUchar, kChar, kUshort, kShort};

Types with_vectors(Types types) {
  for (const Type lane : kScalarTypes) {
    for (const size_t width : {2, 3, 4, 8, 16}) types.push_back(lane.vector(width));
  }
  return types;
}

Functions joined(std::initializer_list<Functions> lists) {
  Functions all;
  for (const Functions& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

// A call is in straight code, or in a branch that only some work-items take: for a core function, only some
// sub-groups. Drivers have other code for each, and build time goes by the number of calls. So every type is
// tried in the flow that the functions are meant for, and by default only one type in the other.
enum Flow { kStraight, kBranch };

ocltst::Labelled<Flow> labelled(Flow flow) { return {flow == kBranch ? "branch" : "", flow}; }

struct Family {
  Family(const Functions& functions, const Types& types, Flow usual = kStraight)
      : all(calls_of(functions, types)), few(calls_of(functions, std::span(types).first(1))), flow(usual) {}

  Calls all, few;  // Of the first type.
  Flow flow;
};

const Shape kLargest{"largest", {}, {}};
const Shape kOtherShapes[] = {kPlanes, kBoxes, kEdge, kPlaneEdges, kSmall, kLargest};

// Every type in whole and in partial sub-groups, and one type in work-groups of other shapes.
class FamilyTest : public CallTest {
 protected:
  explicit FamilyTest(const Family& tested) : family(tested) {}

  void run() override {
    expect_right(*call, *flow == family.flow ? family.all : family.few, *shape,
                 {.diverges = *flow == kBranch});
  }

  const Family& family;
  Axis<Flow> flow{this, "flow", {labelled(family.flow)}};
  Axis<Shape> shape{this, "shape", {kWhole, kPartial}};
  Axis<Call> call{this, "call", family.all};
  Block shapes{this, shape.with(kOtherShapes), call.with(family.few)};
};

template <const Family& kFamily>
struct OneFlow : FamilyTest {
  OneFlow() : FamilyTest(kFamily) {}
};

template <const Family& kFamily>
struct BothFlows : FamilyTest {
  BothFlows() : FamilyTest(kFamily) {}

  Block other{this, flow.with({labelled(family.flow == kBranch ? kStraight : kBranch)}),
              call.with(family.few)};
};

const Family kCore{core_functions(), kCoreTypes};
const ocltst::Register<BothFlows<kCore>> core_test(
    "Core", {.rule = "OpenCL C, section 6.15.20: the votes, broadcasts, reductions and scans of a sub-group "
                     "take in exactly its work-items, in the order of their ids."});

const Family kExtended{core_functions(), with_vectors({kUchar, kChar, kUshort, kShort})};
const ocltst::Register<OneFlow<kExtended>> extended_test(
    "ExtendedTypes",
    {.rule = "OpenCL C, sections 6.15.20 and 6.2.2.27: with cl_khr_subgroup_extended_types, sub-group "
             "reductions and scans take 8 and 16 bits, and the broadcast takes vectors."});

const Family kBallotCalls{ballot_functions(), with_vectors(kScalarTypes)};
const ocltst::Register<BothFlows<kBallotCalls>> ballot_test(
    "Ballot", {.rule = "OpenCL C, section 6.15.20.1: in a ballot each bit stands for a sub-group's local id, "
                       "and those past the largest size are ignored."});

const Family kVote{vote_functions(), kScalarTypes, kBranch};
const ocltst::Register<BothFlows<kVote>> vote_test(
    "Vote", {.rule = "OpenCL C, section 6.15.20.4: only the active work-items of a sub-group have a say in a "
                     "non-uniform vote."});

constexpr const char* kNonUniformArithmeticRule =
    "OpenCL C, section 6.15.20.3: a non-uniform reduction or scan takes in exactly the active work-items of "
    "the sub-group.";

const Family kArithmetic{non_uniform_arithmetic(), kScalarTypes, kBranch};
const ocltst::Register<BothFlows<kArithmetic>> non_uniform_test("NonUniformArithmetic",
                                                                {.rule = kNonUniformArithmeticRule});

class NonUniformLogic : public CallTest {
  static inline const Calls kCalls = calls_of(non_uniform_logic(), kOneType);

  Axis<Flow> flow{this, "flow", {labelled(kStraight), labelled(kBranch)}};
  Axis<Call> call{this, "call", kCalls};

  void run() override { expect_right(*call, kCalls, kPartial, {.diverges = *flow == kBranch}); }
};
OCLTST_TEST(NonUniformLogic, .rule = kNonUniformArithmeticRule);

const Family kClusteredCalls{clustered_reductions(), kScalarTypes, kBranch};
const ocltst::Register<BothFlows<kClusteredCalls>> clustered_test(
    "Clustered", {.rule = "OpenCL C, section 6.15.20.2: a clustered reduction takes in exactly the active "
                          "work-items in each run of consecutive ids."});

const Family kShuffle{shuffles(), kScalarTypes};
const ocltst::Register<BothFlows<kShuffle>> shuffle_test(
    "Shuffle",
    {.rule =
         "OpenCL C, section 6.15.20.6: a shuffle gives each work-item the value of the one that it names."});

const Family kRelative{relative_shuffles(), kScalarTypes};
const ocltst::Register<BothFlows<kRelative>> relative_test(
    "ShuffleRelative", {.rule = "OpenCL C, section 6.15.20.7: a relative shuffle gives each work-item the "
                                "value of the one at its distance."});

const Family kRotate{rotations(), kScalarTypes};
const ocltst::Register<BothFlows<kRotate>> rotate_test(
    "Rotate", {.rule = "OpenCL C, section 6.15.20.5: a rotation moves all values by one distance, around the "
                       "largest sub-group or a cluster."});

// The types that those tests leave out of their second flow.
class OtherFlow : public CallTest {
  struct Entry {
    std::string label;
    const Call* call;
    const Family* family;
  };

  static std::vector<Entry> entries() {
    std::vector<Entry> listed;
    for (const Family* family :
         {&kCore, &kBallotCalls, &kVote, &kArithmetic, &kClusteredCalls, &kShuffle, &kRelative, &kRotate}) {
      for (const Call& call : std::span(family->all).subspan(family->few.size()))
        listed.push_back({call.label, &call, family});
    }
    return listed;
  }

  static inline const std::vector<Entry> kEntries = entries();

  Axis<Entry> entry{this, "call", kEntries};

  void run() override {
    expect_right(*entry->call, entry->family->all, kPartial, {.diverges = entry->family->flow != kBranch});
  }
};
OCLTST_TEST(OtherFlow, .tags = {"slow"},
            .rule =
                "OpenCL C, section 6.15.20: a sub-group function gives its defined result in every type, in "
                "straight code and in a branch.");

const Family kWorkGroup{work_group_functions(), kCoreTypes};
const ocltst::Register<OneFlow<kWorkGroup>> work_group_test(
    "WorkGroup", {.rule = "OpenCL C, section 6.15.16: the votes, reductions and scans of a work-group take "
                          "in exactly its work-items, in the order of their linear ids."});

const Family kWorkGroupArithmetic{work_group_arithmetic(), kCoreTypes};
const ocltst::Register<OneFlow<kWorkGroupArithmetic>> uniform_test(
    "WorkGroupArithmetic", {.rule = "OpenCL C, section 6.15.17: the products and the bitwise and logical "
                                    "reductions and scans of a work-group take in exactly its work-items."});

class WorkGroupBroadcast : public CallTest {
  // Halves have a program of their own, since a compiler is known to crash on them.
  static inline const Calls kCalls =
      calls_of(work_group_broadcasts(), Types{kUint, kInt, kUlong, kLong, kFloat, kDouble});
  static inline const Calls kOfHalves = calls_of(work_group_broadcasts(), Types{kHalf});

  Axis<bool> has_edges{this, "range", {{"", false}, {"edges", true}}};
  Axis<Call> call{this, "call", kCalls};
  Block halves{this, has_edges.with({{"", false}}), call.with(kOfHalves)};

  void run() override {
    const size_t last_dimension = std::ranges::count(call->function.arguments, ',') - 1;
    const auto shapes =
        *has_edges ? std::array{kEdge, kPlaneEdges, kBoxEdges} : std::array{kPartial, kPlanes, kBoxes};
    expect_right(*call, call->type == kHalf ? kOfHalves : kCalls, shapes.at(last_dimension));
  }
};
OCLTST_TEST(WorkGroupBroadcast, .rule =
                                    "OpenCL C, section 6.15.16: work_group_broadcast gives each work-item "
                                    "the value of the one that the local ids name.");

constexpr const char* kClusterSizesRule =
    "OpenCL C, sections 6.15.20.2 and 6.15.20.5: clustered reductions and rotations take each cluster size "
    "that is a power of two, up to the largest sub-group.";

template <const Calls& kCalls>
class ClusterSizes : public CallTest {
  Axis<size_t> size{this, "cluster", {1, 2, 8, 16, 32, 64}};
  Axis<Call> call{this, "call", kCalls};

  void run() override { expect_right(*call, kCalls, kWhole, {.diverges = true, .cluster_size = *size}); }
};
const Functions kWithClusters = joined({clustered_reductions(), {rotations()[1]}});
const Calls kInOneType = calls_of(kWithClusters, kOneType);
const Calls kInOtherTypes = calls_of(kWithClusters, std::span(kScalarTypes).subspan(1));
const ocltst::Register<ClusterSizes<kInOneType>> cluster_sizes_test("ClusterSizes",
                                                                    {.rule = kClusterSizesRule});
const ocltst::Register<ClusterSizes<kInOtherTypes>> all_cluster_sizes_test("ClusterSizesOtherTypes",
                                                                           {.tags = {"slow"},
                                                                            .rule = kClusterSizesRule});

constexpr const char* kRequiredSizeRule =
    "OpenCL C, section 6.15.20: a sub-group function gives its defined result in sub-groups of each size "
    "that a kernel may require.";

template <const Calls& kCalls>
class RequiredSize : public CallTest {
  Axis<size_t> size{this, "size", kRequiredSizes};
  Axis<Shape> shape{this, "shape", {kWhole, kPartial}};
  Axis<Call> call{this, "call", kCalls};

  void run() override { expect_right(*call, kCalls, *shape, {.required_size = *size}); }
};
const Calls kOfExtensions = calls_of(joined({ballot_functions(), vote_functions(), non_uniform_arithmetic(),
                                             shuffles(), relative_shuffles(), rotations()}),
                                     kOneType);
const Calls kOfCore = kCore.few;
const ocltst::Register<RequiredSize<kOfCore>> required_test("RequiredSize", {.rule = kRequiredSizeRule});
const ocltst::Register<RequiredSize<kOfExtensions>> all_required_test(
    "RequiredSizeExtensions", {.tags = {"slow"}, .timeout = 300, .rule = kRequiredSizeRule});

// Compilers turn a reduction or a scan of one value into a product with a count, which must be of the active.
class OneValue : public CallTest {
  static inline const Calls kCalls =
      calls_of(joined({core_functions(), vote_functions(), non_uniform_arithmetic()}), Types{kUint, kFloat});

  Axis<Call> call{this, "call", kCalls};

  void run() override { expect_right(*call, kCalls, kPartial, {.diverges = true, .one_value = true}); }
};
OCLTST_TEST(OneValue, .rule =
                          "OpenCL C, section 6.15.20: a sub-group function gives its defined result also "
                          "when all work-items bring the same value.");

// The other tests give only 0 and 1.
class Predicates : public CallTest {
  static Calls with_any_truth(const Functions& functions) {
    Functions chosen;
    for (const Function& function : functions) {
      if (function.values != Function::kTruths || function.arguments.empty()) continue;
      chosen.emplace_back(function).values = Function::kAnyTruths;
    }
    return calls_of(chosen, kOneType);
  }

  static inline const Calls kOfSubGroups = with_any_truth(joined(
      {core_functions(), ballot_functions(), vote_functions(), non_uniform_logic(), clustered_reductions()}));
  static inline const Calls kOfWorkGroups =
      with_any_truth(joined({work_group_functions(), work_group_arithmetic()}));

  Axis<Call> call{this, "call", kOfSubGroups};
  Block work_groups{this, call.with(kOfWorkGroups)};

  void run() override {
    expect_right(*call, call->function.is_of_work_group() ? kOfWorkGroups : kOfSubGroups, kWhole);
  }
};
OCLTST_TEST(Predicates, .rule =
                            "OpenCL C, sections 6.15.20 and 6.15.16: a sub-group or work-group function "
                            "takes any predicate but 0 for true.");

}  // namespace

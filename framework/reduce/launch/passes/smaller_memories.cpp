#include <bit>

#include "../memories.hpp"
#include "launch_passes.hpp"

namespace ocltst::reduce {
namespace {

// One length of one memory, or the size of a local argument.
struct Length {
  uint64_t least;
  uint64_t now;
  std::function<void(Launch&, uint64_t)> set;
};

std::vector<Length> lengths_in(const Launch& launch) {
  std::vector<Length> lengths;
  for (size_t index = 0; index < launch.memories.size(); ++index) {
    const LaunchMemory& memory = launch.memories[index];
    // Rows go first: Oclgrind notices a pixel past the end of a row only in the last one.
    for (size_t axis = 3; axis-- > 0;) {
      const bool is_depth = axis == 2 && memory.image && memory.image->type == CL_MEM_OBJECT_IMAGE3D;
      const uint64_t least = is_depth ? 2 : memory.image ? 1 : bytes_per_element(memory);
      lengths.push_back({least, cells_of(memory)[axis], [=](Launch& other, uint64_t length) {
                           Region cells = cells_of(other.memories[index]);
                           cells[axis] = length;
                           resize(other.memories[index], cells);
                         }});
    }
  }
  for (size_t place = 0; place < launch.arguments.size(); ++place) {
    lengths.push_back({sizeof(cl_uint), launch.arguments[place].local_size,
                       [=](Launch& other, uint64_t length) { other.arguments[place].local_size = length; }});
  }
  std::erase_if(lengths, [](const Length& length) { return length.now <= length.least; });
  return lengths;
}

void give_each_argument_its_own(Launch& launch) {
  std::set<replay::Index> used;
  for (LaunchArgument& argument : launch.arguments) {
    if (argument.kind != LaunchArgument::Kind::memory || used.insert(argument.memory).second) continue;
    // The output is more often the later of the two.
    LaunchMemory own = launch.memories[argument.memory];
    launch.memories.push_back(std::move(own));
    launch.memories[argument.memory].expected.reset();
    argument.memory = launch.memories.size() - 1;
  }
}

// Finds the least power of two by halving. One that is too small costs only a run of Oclgrind.
void shorten(LaunchSearch& search, const Length& length) {
  int low = 0;
  int high = static_cast<int>(std::bit_width((length.now - 1) / length.least));
  for (int power = 0; low < high; power = (low + high) / 2) {
    if (search.take_first(
            {search.changed([&](Launch& launch) { length.set(launch, length.least << power); })})) {
      high = power;
    } else {
      low = power + 1;
    }
  }
}

}  // namespace

void shrink_memories(LaunchSearch& search, Source& /*source*/) {
  search.take_first({search.changed(give_each_argument_its_own)});
  if (!search.watches_bounds()) return;
  std::vector<Trial> all_at_once;
  for (const uint64_t times : {1, 4, 16, 64}) {
    all_at_once.push_back(search.changed([&](Launch& launch) {
      for (const Length& length : lengths_in(launch))
        length.set(launch, std::min(length.now, times * length.least));
    }));
  }
  search.take_first(std::move(all_at_once));
  for (const Length& length : lengths_in(search.current().launch)) shorten(search, length);
}

}  // namespace ocltst::reduce

// A kernel to write and one to read packets of the type PACKET, for each way of reserving them. In each round a
// work-item moves `each` neighbouring packets of the buffer, and notes what became of them.
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

typedef struct { uchar bytes[3]; } ThreeBytes;
typedef struct { uchar a, b; short c; int d; uchar4 e; } Mixed;
typedef struct { uchar bytes[LARGEST]; } Largest;

#define NO_RESERVATION 1
typedef struct {
  int status;
  uint index;
  uint first;
} Note;

#define KERNEL(verb, way)                                                                                  \
  kernel void verb##_##way(verb##_only pipe PACKET p, global PACKET* packets, global Note* notes, uint rounds, \
                           uint each)
#define OWN_FIRST ((turn * (uint)get_global_size(0) + (uint)get_global_id(0)) * each)

#define PLAIN(verb)                                                   \
  KERNEL(verb, plain) {                                               \
    for (uint turn = 0; turn < rounds; ++turn) {                      \
      for (uint i = OWN_FIRST; i < OWN_FIRST + each; ++i)             \
        notes[i] = (Note){verb##_pipe(p, &packets[i]), 0, i};         \
    }                                                                 \
  }

// `members` work-items share the reservation, and this one is number `member`. Its indices are used backwards.
#define ROUND(verb, prefix, members, member, first_of_all, meet)                                         \
  {                                                                                                      \
    const uint first = first_of_all;                                                                     \
    reserve_id_t id = prefix##reserve_##verb##_pipe(p, (uint)members * each);                            \
    const bool is_valid = is_valid_reserve_id(id);                                                       \
    for (uint k = each; k-- > 0;) {                                                                      \
      const uint i = OWN_FIRST + k;                                                                      \
      const uint index = (uint)member * each + k;                                                        \
      notes[i] = (Note){is_valid ? verb##_pipe(p, id, index, &packets[i]) : NO_RESERVATION, index, first}; \
    }                                                                                                    \
    meet;                                                                                                \
    if (is_valid) prefix##commit_##verb##_pipe(p, id);                                                   \
  }
#define ROUND_OF_GROUP(verb)                                                                      \
  ROUND(verb, work_group_, get_local_size(0), get_local_id(0), OWN_FIRST - get_local_id(0) * each, \
        barrier(CLK_GLOBAL_MEM_FENCE))
#define EACH_ROUND for (uint turn = 0; turn < rounds; ++turn)

#define WORK_ITEM(verb) KERNEL(verb, work_item) { EACH_ROUND ROUND(verb, , 1, 0, OWN_FIRST, ) }
// Up to two rounds with no loop around them, which a compiler that loops over the work-items may get wrong.
#define WORK_GROUP(verb)                      \
  KERNEL(verb, work_group) {                  \
    uint turn = 0;                            \
    ROUND_OF_GROUP(verb)                      \
    if (++turn < rounds) ROUND_OF_GROUP(verb) \
  }
#define WORK_GROUP_IN_LOOP(verb) KERNEL(verb, work_group_in_loop) { EACH_ROUND ROUND_OF_GROUP(verb) }
#define SUB_GROUP(verb)                                                                           \
  KERNEL(verb, sub_group) {                                                                       \
    EACH_ROUND ROUND(verb, sub_group_, get_sub_group_size(), get_sub_group_local_id(),            \
                     sub_group_broadcast(OWN_FIRST, 0), sub_group_barrier(CLK_GLOBAL_MEM_FENCE))  \
  }

#if ALL || WANT_write_plain
PLAIN(write)
#endif
#if ALL || WANT_read_plain
PLAIN(read)
#endif
#if ALL || WANT_write_work_item
WORK_ITEM(write)
#endif
#if ALL || WANT_read_work_item
WORK_ITEM(read)
#endif
#if ALL || WANT_write_work_group
WORK_GROUP(write)
#endif
#if ALL || WANT_read_work_group
WORK_GROUP(read)
#endif
#if WANT_write_work_group_in_loop
WORK_GROUP_IN_LOOP(write)
#endif
#if WANT_read_work_group_in_loop
WORK_GROUP_IN_LOOP(read)
#endif
// These need a feature of their own.
#if WANT_write_sub_group
SUB_GROUP(write)
#endif
#if WANT_read_sub_group
SUB_GROUP(read)
#endif

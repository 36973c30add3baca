#include "flow.clh"

KERNEL(uneven_work_before) {
  OUT(0) = 1;
  SYNC();
  if (ME % 3 == 0) OUT(1) = IN(0);
  OUT(2) = 2;
  if (n > 1) SYNC();
}

KERNEL(uneven_work_after) {
  if (n) {
    scratch[ME] = IN(0);
    SYNC();
    if (ME != 0) {
      OUT(0) = scratch[ME - 1];
      if (IN(1) & 1) OUT(1) = 5;
    }
  }
  OUT(2) = 7;
}

KERNEL(uneven_work_between) {
  uint value = IN(0);
  if (n & 1) EXCHANGE(value);
  if (value & 4) {
    OUT(0) = value;
  } else if (ME & 1) {
    MIX(value, IN(1));
  }
  if (n & 2) EXCHANGE(value);
  OUT(1) = value;
}

KERNEL(both_arms) {
  uint value = IN(0);
  if ((n + GROUP) % 2) {
    scratch[ME] = value;
    SYNC();
    if (ME > 0) value -= scratch[ME - 1];
  } else {
    scratch[MIRROR] = ~value;
    SYNC();
    if (value & 1) value ^= scratch[ME];
  }
  OUT(0) = value;
}

KERNEL(switch_falling_through) {
  uint value = IN(0);
  switch (n + GROUP) {
    case 1:
      EXCHANGE(value);
      // fall through
    case 2:
      if (ME & 1) MIX(value, 2);
      break;
    case 4:
      MIX(value, 4);
      // fall through
    default:
      EXCHANGE(value);
  }
  OUT(0) = value;
}

// No compiler can prove these conditions the same for the whole group.
KERNEL(uniform_by_value) {
  SHARED(uint, choice);
  uint value = IN(0);
  if (MIRROR == 0) choice[0] = value;
  SYNC();
  if (choice[0] & 1) EXCHANGE(value);
  if (ME < n * ITEMS) EXCHANGE(value);
  OUT(0) = value;
}

KERNEL(nested) {
  uint value = IN(0);
  if (n > 0) {
    if (GROUP != 1) {
      EXCHANGE(value);
      if (n > 2) EXCHANGE(value);
    }
    MIX(value, ME);
  } else if (GROUP == 1) {
    EXCHANGE(value);
  }
  OUT(0) = value;
}

KERNEL(goto_over) {
  uint value = IN(0);
  if (n == GROUP) goto middle;
  EXCHANGE(value);
  if (n == 3) goto end;
middle:
  EXCHANGE(value);
  if (value & 1) goto end;
  MIX(value, 9);
end:
  OUT(0) = value;
}

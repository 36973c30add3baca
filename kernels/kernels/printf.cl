// The host defines CALLS as one case for each call of printf.
#include "lanes.clh"

kernel void print_one(uint number) {
  switch (number) { CALLS }
}

typedef struct Node {
  global struct Node* next;
  uint value;
  uint sum;
} Node;

// Leaves the running sum in each node, and turns the list round.
kernel void sum_and_reverse(global Node* node) {
  global Node* previous = 0;
  for (uint sum = 0; node;) {
    global Node* next = node->next;
    node->sum = sum += node->value;
    node->next = previous;
    previous = node;
    node = next;
  }
}

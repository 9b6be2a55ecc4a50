// A queue that links its elements through their own `previous` and `next`, and so never allocates.
#pragma once

namespace cortado {

template <typename Node>
class LinkedQueue {
 public:
  Node* first() const { return first_; }

  void push_front(Node& node) { insert(nullptr, node, first_); }
  void push_back(Node& node) { insert(last_, node, nullptr); }
  // A null `next` is the end.
  void insert_before(Node* next, Node& node) { insert(link_before(next), node, next); }

  void remove(Node& node) {
    link_after(node.previous) = node.next;
    link_before(node.next) = node.previous;
  }

 private:
  Node*& link_after(Node* node) { return node == nullptr ? first_ : node->next; }
  Node*& link_before(Node* node) { return node == nullptr ? last_ : node->previous; }

  void insert(Node* previous, Node& node, Node* next) {
    node.previous = previous;
    node.next = next;
    link_after(previous) = &node;
    link_before(next) = &node;
  }

  Node* first_ = nullptr;
  Node* last_ = nullptr;
};

}  // namespace cortado

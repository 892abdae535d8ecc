// A finite-domain solver: bitset domains, propagators, and searches that learn where they fail.
//
// ir/flat.py describes the constraints, and library.py calls the functions marked EXPORT. The kernel uses no library
// and allocates nothing: it lives in one block of memory that Python owns.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

#define VERSION 1  // of the calls and of the model's layout, so that a stale library is never used

// A set of values. Bit n stands for the value n, but for the bit BLANK.
typedef uint64_t Set;
#define BITS 64
#define BLANK ((Set)1 << 62)

static inline Set bit(int value) { return (Set)1 << value; }
static inline int lowest(Set set) { return __builtin_ctzll(set); }
static inline int highest(Set set) { return 63 - __builtin_clzll(set); }
static inline int size_of(Set set) { return __builtin_popcountll(set); }
static inline bool is_single(Set set) { return !(set & (set - 1)); }

// `for value in set`, from the lowest up.
#define FOR_EACH(value, set) for (Set rest_ = (set), value; rest_ && (value = lowest(rest_), 1); rest_ &= rest_ - 1)

// Cheap kinds come first: they all run before any of the others.
typedef enum { CLAUSE, TABLE, FUNCTION, ELEMENT, SUM, DISTINCT, AUTOMATON } Kind;

typedef struct {
  int *items;
  int size;
} List;

// Terms of a sum that have one weight, and are known to differ.
typedef struct {
  List vars;
  List seers;  // other variables that differ from all of them
  int64_t weight;
  int64_t least, most;  // the sum of the open terms, as last worked out
  Set open;  // the positions of the terms that are not settled
  Set low_values, high_values;  // the values that make up those two sums
} Group;

// Where the variable `condition` has a value in `when`, the constraint must hold.
typedef struct {
  Kind kind;
  bool is_queued;
  int condition;
  Set when;
  List vars;
  const int64_t *data;
  Group *groups;
  int group_count;
} Constraint;

// Wakes a constraint when a variable loses the last of `values` or, if there are none, at any change.
typedef struct {
  Constraint *constraint;
  Set values;
} Watch;

typedef struct {
  Watch *watches;
  int watch_count;
  List peers;  // the variables that always differ from it
  Set at_first, at_root;  // its values in the model, and before any guess
  int first_value;        // where its values start among those of all variables
  Set seen, last_value;   // its values in the solutions so far, and the one that it last had
  Set blamed, latest;     // while learning: lost values that caused the failure, and those lost since the last guess
  bool is_listed;
} Variable;

// Why a variable lost values: a guess, a settled peer, a learned clause, a constraint, or one that cannot hold.
typedef struct {
  enum { BY_GUESS, BY_PEER, BY_CLAUSE, BY_CONSTRAINT, BY_PROBE } kind;
  int index;
} Cause;

// A learned clause is a head, with its size and the number of guesses that it spans, and then its literals.
typedef union {
  struct {
    int size, levels;  // with no levels, it is kept for good
  };
  struct {
    int var, next_watch;
    Set values;
  };
} Literal;

#define MOST_LITERALS 60000

typedef struct {
  int var;
  Cause cause;
  Set before, after;
} Change;

typedef struct {
  Constraint **items;
  unsigned head, tail;
} Queue;

// A guess, and what it takes to undo it.
typedef struct {
  int var;
  Set values;
  int trail_size, first_open;
  double share;  // of the whole search, that the other values stand for
} Guess;

#define SMALL_SETS 1024  // sets of the digits 0 to 9
#define SMALL_SUMS 46

typedef struct {
  // Python reads these.
  int64_t solutions, work, conflicts;
  double progress;  // about what share of the search is done
  double weights, squared_weights;  // the sums over all samples
  Set *solution;  // the unknowns in the latest one
  double *tallies;  // for each variable of the answer and each value, the solutions that have it

  char *free, *end;
  // The answer's variables come first, then the other unknowns, then those that follow from them.
  int answer_count, unknown_count, var_count;
  Set *domains;
  Variable *vars;
  Constraint *constraints;
  int constraint_count;

  Change *trail;
  int trail_size, trail_head;
  Queue queues[2];
  unsigned queue_mask;
  bool is_probing;  // the running constraint may not hold, so it only looks for a contradiction
  Set *scratch;
  Cause cause;  // of the changes now being made
  int emptied;  // the variable that had no value left, or -1

  Literal *literals;
  int literal_count, value_count, *first_watches;
  List blamed;
  int latest_count;

  Guess *guesses;
  int depth, floor;  // guesses below the floor are never taken back
  int *order, first_open;  // the unknowns, with the settled ones first
  float *failures, bump;
  double share;
  int64_t restart_at;
  bool is_stuck, root_is_stuck;
  uint64_t random;

  uint16_t small_sets[SMALL_SETS];  // by size, then by sum
  uint16_t first_small_set[11 * SMALL_SUMS + 1];
} Kernel;

static inline bool are_peers(const Kernel *k, int one, int other) {
  List peers = k->vars[one].peers;
  for (int i = 0; i < peers.size; i++)
    if (peers.items[i] == other) return true;
  return false;
}

// Leave a variable only the values in `keep`. False means a contradiction, as it does for every propagator.
static inline bool narrow(Kernel *k, int var, Set keep) {
  Set before = k->domains[var], after = before & keep;
  if (after == before) return true;
  if (after && !k->is_probing) {
    k->trail[k->trail_size++] = (Change){var, k->cause, before, after};
    k->domains[var] = after;
  }
  if (!after) k->emptied = var;
  return after != 0;
}

// The list of the learned clauses that watch a value.
static inline int *first_watch(const Kernel *k, int var, int value) {
  return &k->first_watches[k->vars[var].first_value + size_of(k->vars[var].at_first & (bit(value) - 1))];
}

void enqueue(Kernel *k, Constraint *c);
bool propagate(Kernel *k);
void back_to(Kernel *k, int depth);
bool wake_clauses(Kernel *k, int *link);
void learn(Kernel *k);
bool has_room_to_learn(const Kernel *k);
void forget_long_clauses(Kernel *k);
void rule_out_solution(Kernel *k);
void list_small_sets(Kernel *k);
bool propagate_sum(Kernel *k, Constraint *c);

// Reading a model, and working out who watches and who differs from each variable.

#include "kernel.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define GAP 64  // bytes before each array, which no one may touch
#else
#define ASAN_POISON_MEMORY_REGION(start, size)
#define ASAN_UNPOISON_MEMORY_REGION(start, size)
#define GAP 0
#endif

// Zeroed memory, or NULL once the block is used up.
static void *take(Kernel *k, size_t count, size_t size) {
  size_t bytes = (count * size + 7) & ~(size_t)7;
  if (GAP + bytes > (size_t)(k->end - k->free)) return NULL;
  ASAN_POISON_MEMORY_REGION(k->free, GAP);
  k->free += GAP + bytes;
  return k->free - bytes;
}

#define TAKE(pointer, count) \
  if (!((pointer) = take(k, (count), sizeof *(pointer)))) return false

// A fragment numbers its inputs from 0 up, and the variables of its own from -1 down.
static int resolve(int64_t local, const int64_t *inputs, int first_own) {
  return local >= 0 ? inputs[local] : first_own - 1 - local;
}

static bool read_fragments(Kernel *k, const int64_t *word, int count) {
  Constraint *c = k->constraints;
  int first_own = k->unknown_count;
  while (count--) {
    const int64_t *inputs = word + 1;
    word = inputs + *word;
    int own_count = *word++, constraint_count = *word++;
    for (int i = 0; i < own_count; i++) k->domains[first_own + i] = *word++;
    for (; constraint_count--; c++) {
      c->kind = *word++;
      c->condition = resolve(*word++, inputs, first_own);
      c->when = *word++;
      c->vars.size = *word++;
      int data_size = *word++;
      TAKE(c->vars.items, c->vars.size);
      for (int i = 0; i < c->vars.size; i++) c->vars.items[i] = resolve(*word++, inputs, first_own);
      c->data = word;
      word += data_size;
    }
    first_own += own_count;
  }
  return true;
}

static bool is_house(const Kernel *k, const Constraint *c) {
  return c->kind == DISTINCT && !(k->domains[c->condition] & ~c->when);
}

static bool find_peers(Kernel *k) {
  Constraint *end = k->constraints + k->constraint_count;
  for (Constraint *c = k->constraints; c < end; c++)
    for (int i = 0; is_house(k, c) && i < c->vars.size; i++) k->vars[c->vars.items[i]].peers.size += c->vars.size;
  for (Variable *v = k->vars; v < k->vars + k->var_count; v++) {
    TAKE(v->peers.items, v->peers.size);
    v->peers.size = 0;
  }
  for (Constraint *c = k->constraints; c < end; c++)
    for (int i = 0; is_house(k, c) && i < c->vars.size; i++)
      for (int j = 0; j < c->vars.size; j++) {
        List *peers = &k->vars[c->vars.items[i]].peers;
        if (i != j && !are_peers(k, c->vars.items[i], c->vars.items[j])) peers->items[peers->size++] = c->vars.items[j];
      }
  return true;
}

static bool differs_from_all(const Kernel *k, int var, List others) {
  for (int i = 0; i < others.size; i++)
    if (!are_peers(k, var, others.items[i])) return false;
  return true;
}

// The group that a term of a sum starts. Terms that are in a group already are -1.
static List gather(const Kernel *k, List terms, const int64_t *weights, int first, int *room) {
  List group = {room, 1};
  room[0] = terms.items[first];
  for (int i = 0; i < terms.size && group.size < BITS && !(k->domains[room[0]] & BLANK); i++) {
    int var = terms.items[i];
    if (var >= 0 && weights[i] == weights[first] && !(k->domains[var] & BLANK) && differs_from_all(k, var, group))
      room[group.size++] = var;
  }
  return group;
}

// Cover a sum's terms with groups, the largest first.
static bool find_groups(Kernel *k, Constraint *c) {
  const int64_t *weights = c->data + 2;
  List left = {NULL, c->vars.size};
  int *room;
  TAKE(left.items, left.size);
  TAKE(room, left.size);
  TAKE(c->groups, left.size);
  for (int i = 0; i < left.size; i++) left.items[i] = c->vars.items[i];
  for (int done = 0, most = left.size; done < left.size;) {
    int best = 0, best_size = 0;
    for (int i = 0; i < left.size && best_size < most; i++) {
      int size = left.items[i] < 0 ? 0 : gather(k, left, weights, i, room + done).size;
      if (size > best_size) best = i, best_size = size;
    }
    Group *group = &c->groups[c->group_count++];
    group->vars = gather(k, left, weights, best, room + done);
    group->weight = weights[best];
    done += most = best_size;
    for (int i = 0; i < left.size; i++)
      for (int j = 0; j < best_size; j++)
        if (left.items[i] == group->vars.items[j]) left.items[i] = -1;
    if (best_size == 1) continue;
    List peers = k->vars[group->vars.items[0]].peers;
    TAKE(group->seers.items, peers.size);
    for (int i = 0; i < peers.size; i++)
      if (differs_from_all(k, peers.items[i], group->vars)) group->seers.items[group->seers.size++] = peers.items[i];
  }
  return true;
}

// Peers see to it that a house's values differ. Its propagator adds something only if few values are to spare.
static bool needs_propagator(const Kernel *k, const Constraint *c) {
  if (!is_house(k, c)) return true;
  Set values = 0;
  for (int i = 0; i < c->vars.size; i++) values |= k->domains[c->vars.items[i]];
  return size_of(values & ~BLANK) <= c->vars.size;
}

static void watch(Kernel *k, int var, Constraint *c, Set values) {
  Variable *v = &k->vars[var];
  if (v->watches) v->watches[v->watch_count] = (Watch){c, values};
  v->watch_count++;
}

// The first call only counts them.
static void add_watches(Kernel *k) {
  for (Constraint *c = k->constraints; c < k->constraints + k->constraint_count; c++) {
    if (!needs_propagator(k, c)) continue;
    if (k->domains[c->condition] & ~c->when) watch(k, c->condition, c, ~c->when);
    for (int i = 0; i < c->vars.size; i++) watch(k, c->vars.items[i], c, c->kind == CLAUSE ? c->data[i] : 0);
  }
}

static bool load(Kernel *k, const int64_t *word) {
  k->answer_count = *word++;
  k->unknown_count = *word++;
  k->var_count = *word++;
  k->constraint_count = *word++;
  int fragment_count = *word++;
  TAKE(k->domains, k->var_count);
  TAKE(k->vars, k->var_count);
  TAKE(k->constraints, k->constraint_count);
  for (int var = 0; var < k->unknown_count; var++) k->domains[var] = *word++;
  if (!read_fragments(k, word, fragment_count) || !find_peers(k)) return false;

  size_t scratch_size = 0;
  for (Constraint *c = k->constraints; c < k->constraints + k->constraint_count; c++) {
    if (c->kind == SUM && !find_groups(k, c)) return false;
    size_t size = c->kind == AUTOMATON ? (c->vars.size + 1) * c->data[0] : 0;
    if (size > scratch_size) scratch_size = size;
  }
  add_watches(k);
  for (int var = 0; var < k->var_count; var++) {
    TAKE(k->vars[var].watches, k->vars[var].watch_count);
    k->vars[var].watch_count = 0;
    k->vars[var].at_first = k->vars[var].at_root = k->domains[var];
    k->vars[var].first_value = k->value_count;
    k->value_count += size_of(k->domains[var]);
  }
  add_watches(k);

  while (k->queue_mask < (unsigned)k->constraint_count) k->queue_mask = 2 * k->queue_mask + 1;
  TAKE(k->queues[0].items, k->queue_mask + 1);
  TAKE(k->queues[1].items, k->queue_mask + 1);
  TAKE(k->scratch, scratch_size);
  TAKE(k->trail, k->value_count);  // each change takes a value away
  TAKE(k->guesses, k->value_count);
  TAKE(k->solution, k->unknown_count);
  TAKE(k->first_watches, k->value_count);
  TAKE(k->blamed.items, k->var_count);
  TAKE(k->order, k->unknown_count);
  TAKE(k->failures, k->var_count);
  TAKE(k->tallies, k->answer_count * BITS);
  TAKE(k->literals, MOST_LITERALS);
  return true;
}

EXPORT int kernel_version(void) { return VERSION; }

// The kernel for a model, or NULL if the block, which must be zeroed, is too small. It keeps pointers into the model.
EXPORT Kernel *kernel_load(char *block, size_t size, const int64_t *model) {
  Kernel *k = (Kernel *)block;
  if (size < sizeof *k) return NULL;
  ASAN_UNPOISON_MEMORY_REGION(block, size);
  k->free = block + sizeof *k;
  k->end = block + size;
  if (!load(k, model)) return NULL;
  list_small_sets(k);
  k->bump = 1;
  k->random = 1;
  k->share = 1;
  k->literal_count = 1;
  for (int var = 0; var < k->unknown_count; var++) k->order[var] = var;
  for (int var = 0; var < k->var_count; var++)
    if (is_single(k->domains[var]))
      k->trail[k->trail_size++] = (Change){var, k->cause, k->domains[var], k->domains[var]};
  for (Constraint *c = k->constraints; c < k->constraints + k->constraint_count; c++)
    if (needs_propagator(k, c)) enqueue(k, c);
  k->is_stuck = k->root_is_stuck = !propagate(k);
  return k;
}

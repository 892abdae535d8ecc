// The propagators, and the loop that runs them until nothing changes.
//
// A propagator takes away only values that no solution has. Once its variables are settled, it fails just when its
// constraint is broken, even if nothing that it narrowed took effect.

#include "kernel.h"

// Some variable has a value in its set. Data: those sets.
static bool propagate_clause(Kernel *k, Constraint *c) {
  int open = -1;
  for (int i = 0; i < c->vars.size; i++)
    if (k->domains[c->vars.items[i]] & c->data[i]) {
      if (open >= 0) return true;
      open = i;
    }
  return open >= 0 && narrow(k, c->vars.items[open], c->data[open]);
}

// Two variables go together. Data: for each value of the first, those of the second that fit it.
static bool propagate_table(Kernel *k, Constraint *c) {
  int x = c->vars.items[0], y = c->vars.items[1];
  Set xs = 0, ys = 0;
  FOR_EACH(value, k->domains[x]) {
    Set fitting = c->data[value] & k->domains[y];
    xs |= (Set)(fitting != 0) << value;
    ys |= fitting;
  }
  return narrow(k, x, xs) && narrow(k, y, ys);
}

// The third variable is a function of the first two. Data: the length of a row, then the results row by row.
static bool propagate_function(Kernel *k, Constraint *c) {
  int x = c->vars.items[0], y = c->vars.items[1], z = c->vars.items[2];
  Set xs = 0, ys = 0, zs = 0;
  FOR_EACH(a, k->domains[x]) {
    const int64_t *row = c->data + 1 + a * c->data[0];
    FOR_EACH(b, k->domains[y])
      if (k->domains[z] & row[b]) xs |= bit(a), ys |= bit(b), zs |= row[b];
  }
  return narrow(k, x, xs) && narrow(k, y, ys) && narrow(k, z, zs);
}

// The first variable equals the branch whose guard holds, and one does. The others are a guard and a branch in turn.
// Data: for each guard, the values with which it holds.
static bool propagate_element(Kernel *k, Constraint *c) {
  const int *vars = c->vars.items;
  int result = vars[0], open_count = 0, open = 0;
  Set reachable = 0;
  for (int i = 0; 2 * i + 1 < c->vars.size; i++) {
    int guard = vars[2 * i + 1], branch = vars[2 * i + 2];
    if (!(k->domains[guard] & c->data[i])) continue;
    if (k->domains[branch] & k->domains[result]) {
      open_count++, open = i;
      reachable |= k->domains[branch];
      bool holds = !(k->domains[guard] & ~c->data[i]);
      if (holds && !(narrow(k, result, k->domains[branch]) && narrow(k, branch, k->domains[result]))) return false;
    } else if (!narrow(k, guard, ~c->data[i])) {
      return false;
    }
  }
  return narrow(k, result, reachable) && (open_count > 1 || narrow(k, vars[2 * open + 1], c->data[open]));
}

// The values that are not blank differ. If no value is to spare, one that fits only one variable goes there.
static bool propagate_distinct(Kernel *k, Constraint *c) {
  Set once = 0, twice = 0, taken = 0;
  int count = 0;
  for (int i = 0; i < c->vars.size; i++) {
    Set domain = k->domains[c->vars.items[i]];
    if (domain & BLANK) continue;
    Set settled = is_single(domain) ? domain : 0;
    if (settled & taken) return false;
    taken |= settled;
    twice |= once & domain;
    once |= domain;
    count++;
  }
  int spare = size_of(once) - count;
  if (spare < 0) return false;
  Set hidden = spare ? 0 : once & ~twice & ~taken;
  if (!hidden && !(twice & taken) && count == c->vars.size) return true;
  for (int i = 0; i < c->vars.size; i++) {
    Set domain = k->domains[c->vars.items[i]], keep = ~taken;
    if (domain & BLANK) keep = spare ? keep : ~once;
    else if (is_single(domain)) continue;
    else if (domain & hidden) keep = is_single(domain & hidden) ? hidden : 0;
    if (!narrow(k, c->vars.items[i], keep)) return false;
  }
  return true;
}

// An automaton reads the values, passing over blanks, from a start to an end. A set of states takes `width` words.
// Data: the width, the starts, the ends, where each state's moves begin, and each move as its values and its target.
static bool propagate_automaton(Kernel *k, Constraint *c) {
  int width = c->data[0], length = c->vars.size;
  const int64_t *starts = c->data + 1, *ends = starts + width, *first_move = ends + width;
  Set *states = k->scratch;
  for (int w = 0; w < width; w++) states[w] = starts[w];
  for (int i = 0; i < length; i++, states += width) {
    Set domain = k->domains[c->vars.items[i]], *next = states + width;
    for (int w = 0; w < width; w++) next[w] = domain & BLANK ? states[w] : 0;
    for (int w = 0; w < width; w++)
      FOR_EACH(s, states[w]) {
        const int64_t *move = first_move + first_move[w * BITS + s], *end = first_move + first_move[w * BITS + s + 1];
        k->work += (end - move) / 8;
        for (; move < end; move += 2) next[move[1] / BITS] |= (Set)((move[0] & domain) != 0) << move[1] % BITS;
      }
  }
  for (int w = 0; w < width; w++) states[w] &= ends[w];
  for (int i = length - 1; i >= 0; i--, states -= width) {
    Set domain = k->domains[c->vars.items[i]], *before = states - width, useful = 0;
    for (int w = 0; w < width; w++)
      FOR_EACH(s, before[w]) {
        const int64_t *move = first_move + first_move[w * BITS + s], *end = first_move + first_move[w * BITS + s + 1];
        Set values = states[w] & bit(s) ? BLANK : 0;
        for (; move < end; move += 2) values |= states[move[1] / BITS] >> move[1] % BITS & 1 ? move[0] : 0;
        if (!(values & domain)) before[w] &= ~bit(s);
        useful |= values;
      }
    if (!narrow(k, c->vars.items[i], useful)) return false;
  }
  return true;
}

static bool run_propagator(Kernel *k, Constraint *c) {
  switch (c->kind) {
    case CLAUSE: return propagate_clause(k, c);
    case TABLE: return propagate_table(k, c);
    case FUNCTION: return propagate_function(k, c);
    case ELEMENT: return propagate_element(k, c);
    case SUM: return propagate_sum(k, c);
    case DISTINCT: return propagate_distinct(k, c);
    default: return propagate_automaton(k, c);
  }
}

// While its condition is open, a constraint that cannot hold makes the condition false.
static bool run(Kernel *k, Constraint *c) {
  Set condition = k->domains[c->condition];
  if (!(condition & c->when)) return true;
  k->work += 2 + c->vars.size;
  k->cause = (Cause){BY_CONSTRAINT, c - k->constraints};
  k->emptied = -1;
  if (!(condition & ~c->when)) return run_propagator(k, c);
  k->is_probing = true;
  bool may_hold = run_propagator(k, c);
  k->is_probing = false;
  k->cause.kind = BY_PROBE;
  return may_hold || narrow(k, c->condition, ~c->when);
}

void enqueue(Kernel *k, Constraint *c) {
  if (c->is_queued) return;
  Queue *queue = &k->queues[c->kind > ELEMENT];
  queue->items[queue->tail++ & k->queue_mask] = c;
  c->is_queued = true;
}

static Constraint *dequeue(Kernel *k) {
  Queue *queue = &k->queues[k->queues[0].head == k->queues[0].tail];
  if (queue->head == queue->tail) return NULL;
  Constraint *c = queue->items[queue->head++ & k->queue_mask];
  c->is_queued = false;
  return c;
}

// Take each settled value from its peers, and wake those who watch what has changed.
static bool pass_on_changes(Kernel *k) {
  while (k->trail_head < k->trail_size) {
    Change change = k->trail[k->trail_head++];
    const Variable *v = &k->vars[change.var];
    if (is_single(change.after) && change.after != BLANK) {
      k->cause = (Cause){BY_PEER, change.var};
      k->work += v->peers.size / 4;
      for (int i = 0; i < v->peers.size; i++)
        if (!narrow(k, v->peers.items[i], ~change.after)) return false;
    }
    if (k->literal_count > 1)
      FOR_EACH(value, change.before & ~change.after)
        if (!wake_clauses(k, first_watch(k, change.var, value))) return false;
    k->work += 2 + v->watch_count / 4;
    for (const Watch *w = v->watches; w < v->watches + v->watch_count; w++)
      if (!w->values || (change.before & w->values && !(change.after & w->values))) enqueue(k, w->constraint);
  }
  return true;
}

bool propagate(Kernel *k) {
  while (pass_on_changes(k)) {
    Constraint *c = dequeue(k);
    if (!c) return true;
    if (!run(k, c)) break;
  }
  while (dequeue(k)) continue;
  return false;
}

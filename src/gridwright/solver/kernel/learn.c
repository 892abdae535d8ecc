// Learning from a contradiction: the clause that rules out its causes, and the store of such clauses.
//
// A fact is that a variable has lost a value. Starting from the facts that clash, each one of the latest guess is
// replaced by those that caused it, until one variable is left. One of the values must then stay, which is the clause.

#include "kernel.h"

static void watch_value(Kernel *k, Literal *clause, int side, int value) {
  int *first = first_watch(k, clause[1 + side].var, value);
  clause[1 + side].next_watch = *first;
  *first = 2 * (clause - k->literals) + side;
}

static Set live_values(const Kernel *k, const Literal *literal) { return k->domains[literal->var] & literal->values; }

static void swap_literals(Literal *one, Literal *other) {
  Literal kept = *one;
  one->var = other->var, one->values = other->values;
  other->var = kept.var, other->values = kept.values;
}

// A clause watches a value of each of its first two literals. When one is lost, it finds another or has to act.
bool wake_clauses(Kernel *k, int *link) {
  while (*link) {
    int side = *link % 2;
    Literal *clause = k->literals + *link / 2, *own = clause + 1 + side, *other = clause + 2 - side;
    k->work += 2;
    if (k->domains[other->var] & ~other->values) {
      Literal *spare = live_values(k, own) ? own : clause + 3, *last = clause + clause->size;
      while (spare <= last && !live_values(k, spare)) spare++;
      if (spare <= last) {
        swap_literals(own, spare);
        *link = own->next_watch;
        watch_value(k, clause, side, lowest(live_values(k, own)));
        continue;
      }
      k->cause = (Cause){BY_CLAUSE, clause - k->literals};
      if (!narrow(k, other->var, other->values)) return false;
    }
    link = &own->next_watch;
  }
  return true;
}

// Keep the clause that stands at the end of the store, when no guess is in force.
static void keep_at_root(Kernel *k) {
  Literal *clause = k->literals + k->literal_count;
  int live = 0;
  for (int i = 1; i <= clause->size; i++)
    if (live_values(k, clause + i)) clause[++live] = clause[i];
  clause->size = live;
  if (live < 2) {
    k->root_is_stuck |= !live || !narrow(k, clause[1].var, clause[1].values);
    return;
  }
  for (int side = 0; side < 2; side++) watch_value(k, clause, side, lowest(live_values(k, clause + 1 + side)));
  k->literal_count += 1 + live;
}

bool has_room_to_learn(const Kernel *k) { return k->literal_count + k->var_count + 1 < MOST_LITERALS; }

// Start again, without the clauses that span the most guesses.
void forget_long_clauses(Kernel *k) {
  back_to(k, 0);
  Literal *end = k->literals + k->literal_count;
  int64_t count = 0, levels = 0;
  for (Literal *clause = k->literals + 1; clause < end; clause += 1 + clause->size)
    count += clause->levels > 0, levels += clause->levels;
  for (int i = 0; i < k->value_count; i++) k->first_watches[i] = 0;
  k->literal_count = 1;
  for (Literal *clause = k->literals + 1, *next; clause < end; clause = next) {
    next = clause + 1 + clause->size;
    if (clause->levels && clause->levels * count >= levels) continue;
    for (int i = 0; clause + i < next; i++) k->literals[k->literal_count + i] = clause[i];
    keep_at_root(k);
  }
}

// Start again. From now on the answer differs from `solution`.
void rule_out_solution(Kernel *k) {
  back_to(k, 0);
  Literal *clause = k->literals + k->literal_count;
  *clause = (Literal){.size = k->answer_count, .levels = 0};
  for (int var = 0; var < k->answer_count; var++) clause[1 + var] = (Literal){.var = var, .values = ~k->solution[var]};
  keep_at_root(k);
}

// Note that the contradiction rests on the variable having lost those of these values that it has lost.
static void blame(Kernel *k, int var, Set values) {
  Variable *v = &k->vars[var];
  values &= v->at_root & ~k->domains[var] & ~v->blamed;
  if (!values) return;
  if (!v->is_listed) k->blamed.items[k->blamed.size++] = var, v->is_listed = true;
  k->latest_count += values & v->latest && !(v->blamed & v->latest);
  v->blamed |= values;
}

static void explain_table(Kernel *k, const Constraint *c, int var, Set lost) {
  int x = c->vars.items[0], y = c->vars.items[1];
  if (var != y) {
    FOR_EACH(value, lost) blame(k, y, c->data[value]);
    return;
  }
  FOR_EACH(value, k->vars[x].at_root)
    if (c->data[value] & lost) blame(k, x, bit(value));
}

// In a house that must hold each of its values, some value has no place left, or none but `var`.
static bool explain_house(Kernel *k, const Constraint *c, int var, Set lost) {
  Set at_root = 0, elsewhere = lost;
  for (int i = 0; i < c->vars.size; i++) {
    at_root |= k->vars[c->vars.items[i]].at_root;
    if (c->vars.items[i] != var) elsewhere |= k->domains[c->vars.items[i]];
  }
  Set homeless = at_root & ~elsewhere;
  if (at_root & BLANK || size_of(at_root) > c->vars.size || !homeless) return false;
  for (int i = 0; i < c->vars.size; i++)
    if (c->vars.items[i] != var) blame(k, c->vars.items[i], bit(lowest(homeless)));
  return true;
}

// The result and the chosen branch are equal; or a branch cannot be the result; or no branch can give those values.
static bool explain_element(Kernel *k, const Constraint *c, int var, Set lost) {
  const int *vars = c->vars.items;
  for (int i = 0; 2 * i + 1 < c->vars.size; i++) {
    int guard = vars[2 * i + 1], branch = vars[2 * i + 2], other = var == branch ? vars[0] : branch;
    bool holds = !(k->domains[guard] & ~c->data[i]);
    if (holds && (var == branch || var == vars[0]) && !(k->domains[other] & lost)) {
      blame(k, guard, ~c->data[i]), blame(k, other, lost);
      return true;
    }
    if (var == guard && !(lost & ~c->data[i]) && !(k->domains[branch] & k->domains[vars[0]])) {
      blame(k, vars[0], k->domains[branch]), blame(k, branch, ~k->domains[branch]);
      return true;
    }
  }
  if (var != vars[0]) return false;
  for (int i = 0; 2 * i + 1 < c->vars.size; i++) {
    if (k->domains[vars[2 * i + 2]] & lost) blame(k, vars[2 * i + 1], c->data[i]);
    else blame(k, vars[2 * i + 2], lost);
  }
  return true;
}

// Blame what made `cause` take the values `lost` from a variable or, if that is -1, what made it fail.
static void explain(Kernel *k, Cause cause, int var, Set lost) {
  if (cause.kind == BY_PEER) {
    blame(k, cause.index, ~k->domains[cause.index]);
    return;
  }
  if (cause.kind == BY_CLAUSE) {
    const Literal *clause = k->literals + cause.index;
    for (int i = 1; i <= clause->size; i++)
      if (clause[i].var != var) blame(k, clause[i].var, clause[i].values);
    return;
  }
  const Constraint *c = &k->constraints[cause.index];
  if (cause.kind == BY_PROBE) var = -1, lost = 0;
  else blame(k, c->condition, ~c->when);
  if (c->kind == CLAUSE) {
    for (int i = 0; i < c->vars.size; i++)
      if (c->vars.items[i] != var) blame(k, c->vars.items[i], c->data[i]);
  } else if (c->kind == TABLE) {
    if (var < 0) var = c->vars.items[0], lost = k->domains[var], blame(k, var, ~lost);
    explain_table(k, c, var, lost);
  } else {
    if (c->kind == DISTINCT && explain_house(k, c, var, lost)) return;
    if (c->kind == ELEMENT && explain_element(k, c, var, lost)) return;
    for (int i = 0; i < c->vars.size; i++) blame(k, c->vars.items[i], ~(Set)0);
  }
}

// Count the variables that are blamed for a value that they lost since the latest guess.
static void mark_latest(Kernel *k) {
  for (int i = k->guesses[k->depth - 1].trail_size; i < k->trail_size; i++)
    k->vars[k->trail[i].var].latest |= k->trail[i].before & ~k->trail[i].after;
  k->latest_count = 0;
  for (int i = 0; i < k->blamed.size; i++) {
    const Variable *v = &k->vars[k->blamed.items[i]];
    k->latest_count += (v->blamed & v->latest) != 0;
  }
}

// Take back the latest guess, and replace blamed facts by their causes until only one variable's come from it. Gives
// that variable, or -1 if none ever did.
static int resolve(Kernel *k) {
  int last = -1;
  mark_latest(k);
  for (k->depth--; k->trail_size > k->guesses[k->depth].trail_size;) {
    Change change = k->trail[--k->trail_size];
    Variable *v = &k->vars[change.var];
    Set lost = change.before & ~change.after;
    k->domains[change.var] = change.before;
    v->latest &= ~lost;
    v->last_value = is_single(change.after) ? change.after : v->last_value;
    if (!(lost &= v->blamed) || last >= 0) continue;
    if (k->latest_count == 1) {
      last = change.var;
      continue;
    }
    v->blamed &= ~lost;
    k->latest_count -= !(v->blamed & v->latest);
    explain(k, change.cause, change.var, lost);
    k->work += 10;
  }
  return last;
}

// Go back to the earliest point at which the clause leaves `last` no choice, and keep the clause.
static void keep_clause(Kernel *k, int last) {
  Literal *clause = k->literals + k->literal_count;
  *clause = (Literal){.size = 1, .levels = 1};
  clause[1] = (Literal){.var = last, .values = k->vars[last].blamed};
  k->vars[last].blamed = 0;
  int depth = 0, watched = 0;
  for (int level = k->depth, i = k->trail_size - 1; level > 0; level--) {
    int size = clause->size;
    for (; i >= k->guesses[level - 1].trail_size; i--) {
      Change change = k->trail[i];
      Variable *v = &k->vars[change.var];
      Set lost = v->blamed & change.before & ~change.after;
      if (!lost) continue;
      if (!depth) depth = level, watched = lowest(lost);
      clause[++clause->size] = (Literal){.var = change.var, .values = v->blamed};
      v->blamed = 0;
    }
    clause->levels += clause->size > size;
  }
  back_to(k, depth);
  if (depth) {
    watch_value(k, clause, 0, lowest(live_values(k, clause + 1)));
    watch_value(k, clause, 1, watched);
    k->literal_count += 1 + clause->size;
  }
  k->cause = (Cause){BY_CLAUSE, clause - k->literals};
  narrow(k, last, clause[1].values);
}

// After a contradiction. If it rests on no guess, the root is stuck.
void learn(Kernel *k) {
  int var = k->emptied, last = -1;
  if (var >= 0) blame(k, var, ~(Set)0);
  explain(k, k->cause, var, var >= 0 ? k->domains[var] : 0);
  while (last < 0 && k->depth) last = resolve(k);
  if (last < 0) k->root_is_stuck = true;
  else keep_clause(k, last);
  for (; k->blamed.size; k->blamed.size--) {
    int blamed = k->blamed.items[k->blamed.size - 1];
    k->vars[blamed].is_listed = false;
    k->failures[blamed] += k->bump;
  }
}

// Three searches: one that learns and finds new answers, one that counts them all, and one that samples.
//
// Each guesses where there are few values and have been many failures, and can pause and go on. A kernel serves one.

#include "kernel.h"

typedef enum { PAUSED, FOUND, EXHAUSTED } Outcome;

#define GROWTH 1.03f      // in the search that learns, each failure counts for this much more than the one before
#define RESTART 15        // conflicts, and more as the search goes on
#define GUESS_BLAME 0.3f  // in the others, a guess that fails counts for this much of a failure

static void age_failures(Kernel *k) {
  k->bump *= GROWTH;
  if (k->bump < 1e20f) return;
  for (int i = 0; i < k->var_count; i++) k->failures[i] /= k->bump;
  k->bump = 1;
}

static void guess(Kernel *k, int var, Set values) {
  double share = k->share / size_of(k->domains[var]);
  k->guesses[k->depth++] = (Guess){var, values, k->trail_size, k->first_open, k->share - share};
  k->share = share;
  k->cause.kind = BY_GUESS;
  narrow(k, var, values);
}

// Undo all but so many guesses.
void back_to(Kernel *k, int depth) {
  for (int size = depth < k->depth ? k->guesses[depth].trail_size : k->trail_size; k->trail_size > size;) {
    Change change = k->trail[--k->trail_size];
    k->domains[change.var] = change.before;
  }
  if (k->trail_head > k->trail_size) k->trail_head = k->trail_size;
  k->depth = depth;
}

static void record(Kernel *k, double weight) {
  for (int var = 0; var < k->answer_count; var++) k->tallies[var * BITS + lowest(k->domains[var])] += weight;
}

static void keep_solution(Kernel *k) {
  for (int var = 0; var < k->unknown_count; var++) k->vars[var].seen |= k->solution[var] = k->domains[var];
}

// The search that learns.

// The open variable with the most failures for each value, or -1 if the unknowns are settled.
static int most_active(Kernel *k) {
  int best = -1;
  float best_failures = -1, best_size = 1;
  for (int var = 0; var < (best < 0 ? k->unknown_count : k->var_count); var++) {
    if (is_single(k->domains[var])) continue;
    float failures = k->failures[var] + (var < k->unknown_count) * k->bump / 8, size = size_of(k->domains[var]);
    if (failures * best_size > best_failures * size) best = var, best_failures = failures, best_size = size;
  }
  k->work += k->var_count / 4;
  return best;
}

// A value that no solution has had, which is what a search for candidates wants; else the one that it last had.
static Set likely_value(const Kernel *k, int var) {
  const Variable *v = &k->vars[var];
  Set values = k->domains[var];
  if (k->solutions > 1 && values & ~v->seen) values &= ~v->seen;
  return values & v->last_value ? v->last_value : bit(lowest(values));
}

// Draw consequences until none clash, learning from each contradiction on the way.
static void settle(Kernel *k) {
  while (!k->root_is_stuck && !propagate(k)) {
    if (!k->depth) {
      k->root_is_stuck = true;
    } else if (has_room_to_learn(k)) {
      learn(k);
      age_failures(k);
      k->conflicts++;
    } else {
      forget_long_clauses(k);
    }
  }
}

// Look for a solution in which a variable has one of some values. Its answer is not found again.
EXPORT Outcome kernel_find(Kernel *k, int wanted, Set values, int64_t work_limit) {
  back_to(k, 0);
  for (settle(k); !k->root_is_stuck; settle(k)) {
    if (k->conflicts > k->restart_at) {
      k->restart_at = k->conflicts + RESTART + k->conflicts / 16;
      back_to(k, 0);
    }
    for (int var = 0; !k->depth && var < k->var_count; var++) k->vars[var].at_root = k->domains[var];
    if (!(k->domains[wanted] & values)) return EXHAUSTED;
    if (k->work > work_limit) return PAUSED;
    if (k->domains[wanted] & ~values) {
      guess(k, wanted, values);
      continue;
    }
    int var = most_active(k);
    if (var >= 0) {
      guess(k, var, likely_value(k, var));
    } else if (has_room_to_learn(k)) {
      keep_solution(k);
      k->solutions++;
      rule_out_solution(k);
      return FOUND;
    } else {
      forget_long_clauses(k);
    }
  }
  return EXHAUSTED;
}

// The search that counts.

// As `most_active`, among the unknowns. The answer is settled first, so that it is counted once however many ways there
// are to complete it.
static int next_unknown(Kernel *k) {
  for (int end = k->answer_count;; end = k->unknown_count) {
    int best = -1;
    float best_failures = 0, best_size = 1;
    for (int i = k->first_open; i < end; i++) {
      int var = k->order[i];
      if (is_single(k->domains[var])) {
        k->order[i] = k->order[k->first_open];
        k->order[k->first_open++] = var;
        continue;
      }
      float failures = k->failures[var] + 1, size = size_of(k->domains[var]);
      if (failures * best_size > best_failures * size) best = var, best_failures = failures, best_size = size;
    }
    k->work += (end - k->first_open) / 2;
    if (best >= 0 || end == k->unknown_count) return best;
  }
}

// Draw the consequences of a change to a variable. A failure counts against it, and against those that clashed.
static void follow(Kernel *k, int var) {
  k->is_stuck = !propagate(k);
  if (!k->is_stuck) return;
  k->failures[var] += GUESS_BLAME;
  int pair[] = {k->cause.index, k->emptied};
  List clashing = k->cause.kind == BY_PEER ? (List){pair, 2} : k->constraints[k->cause.index].vars;
  for (int i = 0; i < clashing.size; i++) k->failures[clashing.items[i]] += 2.0f / clashing.size;
}

static Outcome next_solution(Kernel *k, int64_t work_limit) {
  while (k->work < work_limit) {
    int var;
    if (k->is_stuck) {
      if (k->depth <= k->floor) return EXHAUSTED;
      Guess last = k->guesses[k->depth - 1];
      back_to(k, k->depth - 1);
      k->first_open = last.first_open;
      k->progress += k->share;
      k->share = last.share;
      narrow(k, var = last.var, ~last.values);
    } else {
      if ((var = next_unknown(k)) < 0) return FOUND;
      guess(k, var, bit(lowest(k->domains[var])));
    }
    follow(k, var);
  }
  return PAUSED;
}

// Count until there have been that many solutions, or that much work.
EXPORT Outcome kernel_count(Kernel *k, int64_t solution_limit, int64_t work_limit) {
  while (k->solutions < solution_limit) {
    Outcome outcome = next_solution(k, work_limit);
    if (outcome != FOUND) return outcome;
    record(k, 1);
    if (++k->solutions == solution_limit) keep_solution(k);
    while (k->depth && k->guesses[k->depth - 1].var >= k->answer_count) k->share += k->guesses[--k->depth].share;
    k->is_stuck = true;
  }
  return FOUND;
}

// The search that samples.

static Set random_value(Kernel *k, Set values) {
  k->random = k->random * 6364136223846793005u + 1442695040888963407u;
  for (int skipped = (k->random >> 33) % size_of(values); skipped; skipped--) values &= values - 1;
  return bit(lowest(values));
}

// Knuth's estimate. A sample guesses the answer at random, and stands for as many as there were ways to guess; for none
// if it fails. Gives how many samples it took before the work limit, or -1 if one was too hard to complete.
EXPORT int kernel_sample(Kernel *k, int64_t work_limit) {
  int samples = 0;
  int64_t patience = 2 * (work_limit - k->work);
  for (; k->work < work_limit; samples++, k->work++) {
    back_to(k, 0);
    k->first_open = 0;
    k->is_stuck = k->root_is_stuck;
    double weight = 1;
    for (int var; !k->is_stuck && (var = next_unknown(k)) >= 0 && var < k->answer_count;) {
      weight *= size_of(k->domains[var]);
      guess(k, var, random_value(k, k->domains[var]));
      follow(k, var);
    }
    guess(k, 0, ~(Set)0);  // a guess that says nothing, so that the root stays as it is
    k->floor = k->depth;
    Outcome outcome = next_solution(k, k->work + patience);
    if (outcome == PAUSED) return -1;
    if (outcome == FOUND) {
      record(k, weight);
      keep_solution(k);
      k->solutions++;
      k->weights += weight;
      k->squared_weights += weight * weight;
    }
  }
  return samples;
}

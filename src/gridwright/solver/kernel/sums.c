// A weighted sum lies in a range. Data: the least, the most, and the weights. A blank adds nothing.
//
// Terms that are known to differ form groups, whose sums are bounded more tightly, and tried as sets of digits.

#include "kernel.h"

#define FEW_TERMS 3  // so few open terms are tried value by value
#define NARROW 1     // a group whose sum has at most this much slack is tried set by set

static int sum_of(Set values) {
  int sum = 0;
  FOR_EACH(value, values) sum += value;
  return sum;
}

void list_small_sets(Kernel *k) {
  uint16_t *first = k->first_small_set;
  for (Set set = 0; set < SMALL_SETS; set++) first[size_of(set) * SMALL_SUMS + sum_of(set)]++;
  for (int i = 0; i < 11 * SMALL_SUMS; i++) first[i + 1] += first[i];
  for (Set set = 0; set < SMALL_SETS; set++) k->small_sets[--first[size_of(set) * SMALL_SUMS + sum_of(set)]] = set;
}

static Set as_numbers(Set domain) { return domain & BLANK ? (domain & ~BLANK) | 1 : domain; }

static bool narrow_number(Kernel *k, int var, Set numbers) {
  return narrow(k, var, (numbers & ~BLANK) | (numbers & 1 ? BLANK : 0));
}

// Each open term takes the lowest value from its own lowest up that is still free, and likewise from the top. No way
// to fill them has a lower first, second or third value than that.
static bool bound_group(const Kernel *k, Group *g, Set open) {
  Set low = 0, high = 0;
  int least = 0, most = 0;
  FOR_EACH(i, g->open) {
    Set values = as_numbers(k->domains[g->vars.items[i]]);
    Set above = open & ~low & -bit(lowest(values)), below = open & ~high & (2 * bit(highest(values)) - 1);
    if (!above || !below) return false;
    low |= bit(lowest(above)), least += lowest(above);
    high |= bit(highest(below)), most += highest(below);
  }
  g->low_values = low, g->high_values = high, g->least = least, g->most = most;
  return true;
}

// Try each set of digits that the open terms could hold. A digit that is in all of them leaves the group's seers.
static bool try_sets(Kernel *k, const Group *g, int least, int most) {
  Set domains[10], once = 0, twice = 0, allowed = 0, required = ~(Set)0;
  int vars[10], count = 0;
  FOR_EACH(i, g->open) {
    Set domain = k->domains[g->vars.items[i]];
    vars[count] = g->vars.items[i], domains[count++] = domain;
    twice |= once & domain;
    once |= domain;
  }
  const uint16_t *first = k->first_small_set + count * SMALL_SUMS;
  for (int n = first[least]; n < first[most + 1]; n++) {
    Set set = k->small_sets[n];
    bool fits = !(set & ~once);
    for (int i = 0; fits && i < count; i++) fits = domains[i] & set && is_single(domains[i] & set & ~twice);
    if (fits) allowed |= set, required &= set;
  }
  for (int i = 0; i < count; i++) {
    Set hidden = domains[i] & required & ~twice;
    if (!narrow(k, vars[i], hidden ? hidden & allowed : allowed)) return false;
  }
  for (int i = 0; required && i < g->seers.size; i++)
    if (!narrow(k, g->seers.items[i], ~required)) return false;
  return true;
}

// The group's sum may lie `rise` above its least and `fall` below its most, and so may each of its values.
static bool narrow_group(Kernel *k, const Group *g, int64_t rise, int64_t fall) {
  int slack = g->most - g->least;
  if (rise > slack) rise = slack;
  if (fall > slack) fall = slack;
  if (rise + fall < slack) return false;
  if (rise + fall - slack <= NARROW && !is_single(g->low_values) && g->high_values < SMALL_SETS)
    return try_sets(k, g, g->most - fall, g->least + rise);
  if (rise == slack && fall == slack) return true;
  Set low = g->low_values, high = g->high_values;
  for (int i = 0; i < rise && i < BITS; i++) low |= low << 1;
  for (int i = 0; i < fall && i < BITS; i++) high |= high >> 1;
  FOR_EACH(i, g->open)
    if (!narrow_number(k, g->vars.items[i], low & high)) return false;
  return true;
}

typedef struct {
  int var;
  const Group *group;
  Set values, supported;
} Term;

// Mark the values with which two terms make `total`, without `a_barred` and `b_barred`. False if there are none.
static bool support_pair(Term *a, Term *b, int64_t total, Set a_barred, Set b_barred) {
  bool found = false;
  int64_t weight = b->group->weight;
  FOR_EACH(value, a->values & ~a_barred) {
    int64_t rest = total - a->group->weight * (int64_t)value;
    int64_t other = weight == 1 ? rest : weight == -1 ? -rest : rest % weight ? -1 : rest / weight;
    if (other < 0 || other >= BITS || !(b->values & ~b_barred & bit(other))) continue;
    if (a->group == b->group && other == (int64_t)value) continue;
    a->supported |= bit(value), b->supported |= bit(other), found = true;
  }
  return found;
}

static bool try_values(Kernel *k, Term *terms, int count, int64_t total) {
  Term *a = terms, *b = terms + 1, *c = terms + 2;
  if (count == 2) support_pair(a, b, total, 0, 0);
  else FOR_EACH(value, c->values) {
    Set a_barred = a->group == c->group ? bit(value) : 0, b_barred = b->group == c->group ? bit(value) : 0;
    if (support_pair(a, b, total - c->group->weight * (int64_t)value, a_barred, b_barred)) c->supported |= bit(value);
  }
  for (int i = 0; i < count; i++)
    if (!narrow_number(k, terms[i].var, terms[i].supported)) return false;
  return true;
}

bool propagate_sum(Kernel *k, Constraint *c) {
  int64_t least = c->data[0], most = c->data[1], low = 0, high = 0;
  Group *end = c->groups + c->group_count;
  Term terms[FEW_TERMS];
  int open_count = 0;
  for (Group *g = c->groups; g < end; g++) {
    Set open_values = g->open = 0;
    int settled = 0;
    for (int i = 0; i < g->vars.size; i++) {
      Set values = as_numbers(k->domains[g->vars.items[i]]);
      if (is_single(values)) {
        settled += lowest(values);
        continue;
      }
      g->open |= bit(i), open_values |= values;
      if (open_count++ < FEW_TERMS) terms[open_count - 1] = (Term){g->vars.items[i], g, values, 0};
    }
    if (!bound_group(k, g, open_values)) return false;
    least -= g->weight * settled, most -= g->weight * settled;
    low += g->weight * (g->weight > 0 ? g->least : g->most);
    high += g->weight * (g->weight > 0 ? g->most : g->least);
  }
  if (low > most || high < least) return false;
  if (k->is_probing || !open_count) return true;
  k->work += 2 * c->vars.size;
  for (Group *g = c->groups; g < end; g++) {
    int64_t up = most - low, down = high - least, step = g->weight > 0 ? g->weight : -g->weight;
    if (step > 1) up /= step, down /= step;
    if (g->open && !(g->weight > 0 ? narrow_group(k, g, up, down) : narrow_group(k, g, down, up))) return false;
  }
  return least < most || open_count < 2 || open_count > FEW_TERMS || try_values(k, terms, open_count, least);
}

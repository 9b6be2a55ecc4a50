# Text work for Jython: generators, classes, regular expressions, JSON, big integers and calls into Java.
import collections
import heapq
import itertools
import json
import re

from java.util import Comparator, NoSuchElementException, TreeSet

SYLLABLES = 'ka lo mi ren tu sha vor el in da'.split()


def numbers(state):
    while True:
        state = (state * 6364136223846793005 + 1442695040888963407) % 2 ** 64
        yield int(state >> 40)


def make_lines(count):
    dice = numbers(1)
    for _ in xrange(count):
        words = (''.join(SYLLABLES[next(dice) % 10] for _ in range(1 + next(dice) % 3)) for _ in range(9))
        yield ' '.join(words).capitalize() + '.'


def distance(first, second):
    row = range(len(second) + 1)
    for i, a in enumerate(first, 1):
        above, row = row, [i]
        for j, b in enumerate(second, 1):
            row.append(min(above[j] + 1, row[-1] + 1, above[j - 1] + (a != b)))
    return row[-1]


class Concordance(object):
    def __init__(self, lines):
        self.places = collections.defaultdict(list)
        for number, line in enumerate(lines, 1):
            for word in re.findall(r'[a-z]+', line.lower()):
                self.places[word].append(number)

    def commonest(self, count):
        return heapq.nlargest(count, ((len(lines), word) for word, lines in self.places.items()))

    def nearest(self, typed):
        return min((distance(typed, word), word) for word in self.places)


class LongestFirst(Comparator):
    def compare(self, a, b):
        return cmp((-len(a), a), (-len(b), b))


index = Concordance(make_lines(1500))
print json.dumps({'words': len(index.places), 'commonest': index.commonest(5)}, sort_keys=True)
for typed in 'karenn', 'shavol', 'tumid':
    print '%-8s %r' % (typed, index.nearest(typed))
ordered = TreeSet(LongestFirst())
ordered.addAll(index.places.keys())
print list(itertools.islice(ordered, 4))
try:
    TreeSet().first()
except NoSuchElementException:
    print 'an empty set has no first member'

// Function words, by sense, in the notation of `phrasesIn`.

/** Modal phrases, weakest first. The strongest in a clause wins: "you may want to avoid" is `avoid`. */
export const MOODS = {
  must: `always, must, should, shall, have|need|needs|has to, ensure that?, make sure that|to?, be sure to, remember to,
    confirm|check|verify that,
    required|expected to, it is important|essential|critical|crucial|vital|necessary to,
    it's important|essential|critical|crucial|vital to, must|should be followed by,
    required, mandatory, do not forget to, don't|never forget to`,
  prefer: `prefer to?, favor, favour, prioritize|prioritise the? use of, preferred, recommended`,
  may: `can, may, could, might, feel free to, consider, allowed|permitted|safe|ok|okay|fine to?`,
  denied: `does|did|will|would not, doesn't, didn't, won't, isn't, aren't, no longer,
    do not just|only|simply, don't|never just|only|simply`,
  avoid: `avoid, minimize|minimise the? use of, steer clear of, stay away from, try not to, try to avoid, be avoided, prefer not to, discouraged, not recommended, things|commands|what to avoid,
    anti-patterns`,
  protected: `as? read-only|readonly, as immutable, off-limits, off limits, hands off, hands-off, protected files|paths|directories, no-touch`,
  never: `never, no, do not, don't, dont, must|should|shall|may|can not, mustn't, shouldn't, cannot, can't, refrain from,
    files|directories|paths|commands|things that? you|agents must|should never|not,
    files|directories|paths|commands|things never|not to, files|directories|paths|commands|things to never|not,
    make|be sure|careful not|never to, remember not|never to, under no circumstances, under no circumstances should|may you,
    not|never allowed|permitted to?, not meant|supposed|intended? to, what not to, don'ts,
    there must|should be no, ensure|verify there are|is no, make sure there are|is no,
    zero tolerance for, do nots, forbidden|prohibited to|from?, banned, disallowed, ❌, ⛔`,
  needless: `no need to|for, there's no need to, there is no need to,
    need not, needn't, do|does not need|require|have to?, don't|doesn't need|require|have to?,
    not required|needed|necessary to?, don't bother, do not bother`,
};

/** Subordinating conjunctions: each opens a subordinate clause. */
export const LINKS = {
  before: `before, prior to, ahead of`,
  after: `after, once, upon`,
  when: `when, whenever, while, during, any|every|each time, anytime`,
  if: `if, in case, provided that, as long as, where, just|only|simply|merely because`,
  unless: `unless, except when|if`,
  until: `until`,
  without: `without`,
  except: `except for?, other than, apart from, excluding`,
  not: `not, but|and not`,
  insteadOf: `instead of, rather than, in place|favor|favour of, over, as opposed to`,
  because: `because, since, as it|they|this|these|that|it's|they're|doing, so that, which, otherwise, or else, due to`,
  benefit: `to avoid|prevent|ensure|keep|catch|preserve|maintain|save|reduce|satisfy|improve, to make sure,
    for consistency|speed|safety|performance|faster|better|security|reproducibility`,
  purpose: `in order to, just to`,
  for: `for`,
  with: `with, via, using, through`,
  by: `by`,
  like: `like, such as, e.g, eg, i.e, including, especially, for example|instance, namely`,
  relative: `who, whose`,
};

/** Prepositions: each takes nouns only, and attaches to the nearest clause. */
export const PREPOSITIONS = {
  in: `in, inside of?, within, under, underneath, beneath, below, matching, named, ending in|with, located in|under|at`,
  to: `to, into, onto`,
  on: `on, against, at, across`,
  of: `of`,
  from: `from`,
  as: `as, outside of?, about, between, per, based on, depending on`,
};

/** Adverbs that change what a clause asks for. */
export const MARKERS = {
  instead: `instead`,
  only: `only, exclusively`,
  unasked: `automatically, proactively, autonomously, unprompted, unilaterally, on your own, by default,
    on the? user's|my behalf, on behalf of the|a user, on your own initiative, unasked, unless explicit, without asking first?`,
  bare: `alone, by itself, on its own, without any? arguments|args|flags|filters|parameters,
    with no arguments|args|flags, without specifying|passing|providing? a? specific? test? file|filter|path|pattern|target`,
  atTheEnd: `at the end, at the end of a|the|each|every|your task|session|turn|work|change|changes`,
  lastResort: `unless necessary|needed|required|essential|unavoidable|justified, unless there is no alternative|choice,
    unless the|your task|change requires|needs it, unless there's a good|strong|specific reason|need,
    unless you? have|there is? a good|strong|specific reason|need, where not necessary|needed,
    without a? good|strong|clear reason|justification, without justification,
    if|when|where|whenever|wherever possible,
    as much|far as possible`,
  inRoot: `in the repo|repository|project|workspace root directory|folder?`,
  inOrder: `in order, in sequence, in this|that exact? order, in the following order`,
  hedge: `optional, optionally, alternatively, ideally, usually, sometimes, occasionally, periodically,
    as|if|when|where needed|necessary|applicable|appropriate|relevant|required, one of`,
};

export const CONJUNCTIONS = {
  and: `and, &, &&, as well as, followed by`,
  or: `or, or otherwise, nor, and/or, /`,
  plus: `+, plus`,
  next: `then`,
  but: `but, so, however, therefore`,
};

export const DETERMINERS = {
  article: `a, an, the, any, all, every, each, your, our, my, its, their, both, either, other, another, some, what,
    any|all|each of`,
  pointer: `this, that, these, those, it, them, they, such, here, there`,
  following: `following, as follows`,
};

export const BE = `be, is, are, been, being, was, were, get, gets, stay, stays, remain, remains`;

/** Words that change nothing for a rule, and are dropped. */
export const FILLERS = `please, to? do so, try|attempt to, treat, separately, globally|locally installed,
  as the|our|your package manager,
  in|inside|during|within an|the|your? agent session|sessions, silently, directly, direct, manually, manual, by hand, yourself, ever, also, just, simply, still, even,
  explicitly, explicit, notably, specifically, expressly, strictly, absolutely, truly, really, actually, now, again, locally, raw, etc,
  whatsoever, at all, anywhere, under any circumstances|circumstance, for any reason, at any time|point, no exceptions,
  at all costs, no matter what, successfully, cleanly, completely, fully, properly, correctly, generally, immediately, have, has, will,
  in particular|general, at least, at a? minimum, finally,
  in|for|on|within|inside|throughout this|the|our entire? repo|repository|project|codebase|monorepo|workspace,
  for review, in your response|responses, without errors|warnings|failures, with no|zero errors|warnings|failures`;

"""`grader verify`: do an exercise's cases tell right work from wrong?

Start at `exercise`, which runs the audits. Each yields the `Problem`s of `findings`:
    chance, constant, graded, leaks, mistakes, mutants, pictures, repeatable, speed, tiny, tolerance,
    translations, untested, variants
They run code on a `bench`, in `isolation`, as copies from `rebuild` that `mutations` changes or a `probe` watches.
To tell wrong code apart, `search` takes the author's `inputs`, lets `perturb` change them, and keeps those in `domain`.
"""

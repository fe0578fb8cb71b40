"""The four learners (`value`, `ntuple`, `dqn` and `q`). numpy is loaded only once one is used.

Each is a `model.Model`. `training` trains one by a `recipe`, and `files` stores it. `cache` and
`background` train a `value` model unasked, for Master and the upper levels.
"""

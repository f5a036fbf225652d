site_name: Descent
theme: gdviz
plugins:
  - gdviz:
      bibliography: refs.bib
nav:
  - Preface: index.md
  - 1. The rule: rule.md
  - 2. Momentum: further/momentum.md
  - 3. Practice: further/practice.ipynb

extends: material
font: false
# With the contents in the navigation, a lab has the rest of the width.
features: [toc.integrate]
# Zensical's name for Material's look.
variant: classic

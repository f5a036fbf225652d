// A translated function cannot be looked into. Python has done so, while the site was built.
export default () => [];

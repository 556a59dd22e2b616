pub const AREA: super::Area = (&[], |_| false);

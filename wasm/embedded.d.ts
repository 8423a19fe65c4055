export const unpacker: string;
export const text: string;
